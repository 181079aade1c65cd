from typing import Any

from django.core.management.base import CommandError, CommandParser

from clubs.models import Club
from leagues.files.command import ImportCommand, pairs
from leagues.files.directory import name_keys_in
from leagues.files.report import KEEP, LEAVE_OUT, Report
from leagues.files.roster import read_roster
from leagues.files.roster_columns import TURN, labels
from leagues.files.store_roster import compare_roster, store_roster
from leagues.files.text import keyword
from leagues.files.writing import Value

_OUR_ROLES = ("member", "organiser", LEAVE_OUT)


class Command(ImportCommand):
    help = "Add the people in a CSV or xlsx file to a club."
    kind = "roster"

    def roles(self) -> list[str]:
        return list(labels())

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--role",
            action="append",
            default=[],
            metavar=f"THEIRS={'|'.join(_OUR_ROLES)}",
            help="what a school's role is here",
        )
        parser.add_argument("--commas", choices=[TURN, KEEP], help="whether 'Lee, Ann' is turned round")

    def answers(self, options: dict[str, Any]) -> dict[str, str]:
        answers = super().answers(options)
        for theirs, ours in pairs(options.get("role", [])):
            if ours not in _OUR_ROLES:
                raise CommandError(f"--role takes THEIRS={'|'.join(_OUR_ROLES)}, not {ours!r}.")
            answers[f"role:{keyword(theirs)}"] = ours
        return answers

    def examine(self, data: bytes, club: Club | None, report: Report) -> list[dict[str, Value]]:
        people = read_roster(data, report, name_keys_in(club))
        if club:
            self.new = compare_roster(people, club, report)
        return [{"name": person.name, "role": person.role, "email": person.email} for person in people]

    def store(self, club: Club) -> dict[str, int]:
        return {"people_added": len(store_roster(self.new, club)), "already_there": len(self.new.known)}
