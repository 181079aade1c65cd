from typing import Any

from django.core.management.base import CommandError, CommandParser

from clubs.models import Club
from leagues.files.catalogue import GAME_NAMES, SKIP, find_game
from leagues.files.command import ImportCommand, pairs
from leagues.files.compare_results import compare_results
from leagues.files.dates import ORDERS
from leagues.files.directory import name_keys_in
from leagues.files.places import HIGHEST, LOWEST, PLACES, SCORES
from leagues.files.plays import MEMBER
from leagues.files.report import KEEP, LEAVE_OUT, Report
from leagues.files.result_columns import labels
from leagues.files.results import read_results
from leagues.files.store_results import store_results
from leagues.files.text import keyword
from leagues.files.writing import Value


class Command(ImportCommand):
    help = "Add the results in a CSV or xlsx file, or the plays from BG Stats or BoardGameGeek, to a club."
    kind = "results"

    def roles(self) -> list[str]:
        return list(labels())

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--dates", choices=ORDERS, help="how to read 03/04/2026, if the file does not tell"
        )
        parser.add_argument(
            "--game",
            action="append",
            default=[],
            metavar=f"[NAME=]{'|'.join(GAME_NAMES)}",
            help="which of our games a name in the file is; alone, the game of rows that name none",
        )
        parser.add_argument("--date", help="the day of a file that has no dates")
        parser.add_argument("--places", choices=[PLACES, SCORES], help="which count where the two disagree")
        parser.add_argument("--numbers", choices=[SCORES, PLACES], help="what a column for each player holds")
        parser.add_argument("--wins", choices=[HIGHEST, LOWEST], help="which score wins")
        parser.add_argument("--future", choices=[KEEP, LEAVE_OUT], help="what to do with dates in the future")

    def answers(self, options: dict[str, Any]) -> dict[str, str]:
        answers = super().answers(options)
        for name, ours in pairs(options["game"]):
            game = SKIP if name and ours == SKIP else find_game(ours)
            if not game:
                forms = " or ".join(f"[NAME=]{key}" for key in GAME_NAMES)
                raise CommandError(f"--game takes {forms}, not {ours!r}.")
            answers[f"game:{keyword(name) or '?'}" if name else "missing-game:"] = game
        return answers

    def examine(self, data: bytes, club: Club | None, report: Report) -> list[dict[str, Value]]:
        plays = read_results(data, report, name_keys_in(club))
        if club:
            self.new = compare_results(plays, club, report)
        return [
            {
                "date": play.day,
                "time": play.clock.isoformat() if play.clock else None,
                "table": play.table,
                "game": GAME_NAMES[play.game],
                "variant": play.variant,
                "player": seat.name,
                "place": seat.place,
                "score": seat.score,
                "won": "yes" if seat.won else "no",
                # These are shown only where they differ from the usual.
                "abandoned": "yes" if seat.abandoned else None,
                "kind": None if seat.kind == MEMBER else seat.kind,
                "rated": None if play.rated else "no",
                "void": "yes" if play.void else None,
                "gentle": "yes" if play.gentle else None,
                "archived": "yes" if seat.archived else None,
            }
            for play in plays
            for seat in play.seats
        ]

    def store(self, club: Club) -> dict[str, int]:
        new = self.new
        store_results(new, club, by=None)
        return {
            "results_added": len(new.plays),
            "already_there": new.known,
            "people_added": len(new.newcomers),
        }
