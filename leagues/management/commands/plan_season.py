import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leagues.planning import PlanError, Request, Round, plan_mixer, quality
from leagues.planning.request import LARGEST_TABLE, MAX_PLAYERS, SMALLEST_TABLE


class Command(BaseCommand):
    help = "Preview a mixer. Players are counted from 0, and each table is in seat order."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--table-size", type=int, required=True, metavar="K")
        parser.add_argument("--min-table-size", type=int, metavar="M", help="K - 1 by default, 2 at least")
        parser.add_argument("--max-tables", type=int, metavar="T", help="the most tables in a round")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        players, largest, smallest = options["players"], options["table_size"], options["min_table_size"]
        if smallest is None:
            smallest = max(SMALLEST_TABLE, largest - 1)
        for name, value, most in (
            ("--players", players, MAX_PLAYERS),
            ("--table-size", largest, LARGEST_TABLE),
            ("--min-table-size", smallest, largest),
        ):
            if not SMALLEST_TABLE <= value <= most:
                raise CommandError(f"{name} must be from {SMALLEST_TABLE} to {most}, not {value}.")
        sizes = range(smallest, largest + 1)
        try:
            rounds = plan_mixer(
                Request(range(players), sizes, options["rounds"], options["seed"], options["max_tables"])
            )
        except PlanError as error:
            raise CommandError(str(error)) from error
        if options["json"]:
            self.stdout.write(json.dumps([asdict(each) for each in rounds]))
        else:
            self.describe(rounds)

    def describe(self, rounds: list[Round]) -> None:
        for number, each in enumerate(rounds, 1):
            tables = " | ".join(" ".join(map(str, table)) for table in each.tables)
            byes = f"  (bye: {' '.join(map(str, each.byes))})" if each.byes else ""
            self.stdout.write(f"Round {number}: {tables}{byes}")
        report = quality(rounds)
        self.stdout.write(f"{report.pairs_met} of {report.pairs} pairs meet. Repeats: {report.repeats}.")
        spans = {"Byes": report.byes, "Smaller tables": report.smaller_tables, "Starts": report.starts}
        for name, (fewest, most) in spans.items():
            self.stdout.write(f"{name} for each player: {fewest} to {most}.")
