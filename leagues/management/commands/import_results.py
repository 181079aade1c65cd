from typing import Any

from django.core.management.base import CommandError, CommandParser

from clubs.models import Club
from leagues.files.catalogue import GAME_NAMES, find_game
from leagues.files.command import ImportCommand
from leagues.files.compare_results import compare_results
from leagues.files.dates import ORDERS
from leagues.files.plays import MEMBER
from leagues.files.report import Report
from leagues.files.results import read_results
from leagues.files.store_results import store_results
from leagues.files.text import keyword
from leagues.files.writing import Value


class Command(ImportCommand):
    help = "Add the results in a CSV or xlsx file, or a BG Stats export, to a club."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--dates", choices=ORDERS, help="how to read 03/04/2026, if the file does not tell"
        )
        parser.add_argument(
            "--game",
            action="append",
            default=[],
            metavar=f"NAME={'|'.join(GAME_NAMES)}",
            help="a game's name in BG Stats",
        )

    def answers(self, options: dict[str, Any]) -> dict[str, str]:
        answers = {"dates:": options["dates"]} | super().answers(options)
        for mapping in options["game"]:
            name, _, ours = mapping.rpartition("=")
            if not keyword(name) or not find_game(ours):
                forms = " or ".join(f"NAME={key}" for key in GAME_NAMES)
                raise CommandError(f"--game takes {forms}, not {mapping!r}.")
            answers[f"game:{keyword(name)}"] = find_game(ours)
        return answers

    def examine(self, data: bytes, club: Club | None, report: Report) -> list[dict[str, Value]]:
        plays = read_results(data, report)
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
