import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leagues.planning import PlanError
from leagues.planning.cup import plan_cup


class Command(BaseCommand):
    help = "Preview a cup in which the better seed always wins. Seed 0 is the best."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--table-size", type=int, default=4, metavar="K")
        parser.add_argument("--advance", type=int, default=1, metavar="A", help="how many go on from a table")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            stages = plan_cup(options["players"], options["table_size"], options["advance"])
        except PlanError as error:
            raise CommandError(str(error)) from error
        if options["json"]:
            self.stdout.write(json.dumps([asdict(stage) for stage in stages]))
            return
        for number, stage in enumerate(stages, 1):
            name = "Final" if number == len(stages) else f"Stage {number}"
            tables = " | ".join(" ".join(map(str, table)) for table in stage.tables)
            byes = f"  (bye: {' '.join(map(str, stage.byes))})" if stage.byes else ""
            self.stdout.write(f"{name}: {tables}{byes}")
