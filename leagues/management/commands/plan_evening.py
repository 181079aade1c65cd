import json
from collections import Counter
from dataclasses import asdict
from itertools import groupby
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.rules import GAMES
from leagues import variants
from leagues.planning import MAX_PLAYERS
from leagues.planning.evenings import ANY_GAME, EveningsRequest, Sitting, Slot, Station, plan_sittings
from leagues.planning.request import LARGEST_TABLE, MAX_EVENINGS, MAX_SITTINGS, MAX_STATIONS, SMALLEST_TABLE


class Command(BaseCommand):
    help = "Preview evenings in a room. Stations and players count from 0, and a table is in seat order."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument(
            "--station",
            action="extend",
            nargs="+",
            required=True,
            metavar="GAME:SEATS",
            help=f"a box of {' or '.join(GAMES)}, or {ANY_GAME} for a tablet; once for each",
        )
        parser.add_argument("--sittings", type=int, default=3, metavar="S")
        parser.add_argument("--evenings", type=int, default=1, metavar="E")
        parser.add_argument("--seed", type=int, default=0, metavar="X")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        players, sittings, evenings = options["players"], options["sittings"], options["evenings"]
        for name, value, least, most in (
            ("--players", players, SMALLEST_TABLE, MAX_PLAYERS),
            ("--sittings", sittings, 1, MAX_SITTINGS),
            ("--evenings", evenings, 1, MAX_EVENINGS),
            ("The number of stations", len(options["station"]), 1, MAX_STATIONS),
        ):
            if not least <= value <= most:
                raise CommandError(f"{name} must be from {least} to {most}, not {value}.")
        sizes = {game: variants.sizes_of(game, next(iter(rules.variants))) for game, rules in GAMES.items()}
        stations = [_station(text, sizes) for text in options["station"]]
        slots = [Slot(evening, range(players)) for evening in range(evenings) for _ in range(sittings)]
        planned = plan_sittings(EveningsRequest(stations, sizes, slots, options["seed"]))
        by_evening = [list(group) for _, group in groupby(planned, lambda sitting: sitting.evening)]
        if options["json"]:
            self.stdout.write(json.dumps([list(map(_as_json, evening)) for evening in by_evening]))
        else:
            self.describe(by_evening, players)

    def describe(self, evenings: list[list[Sitting]], players: int) -> None:
        matches = Counter(dict.fromkeys(range(players), 0))
        for evening, sittings in enumerate(evenings, 1):
            for number, sitting in enumerate(sittings, 1):
                tables = [
                    f"{each.game} at {each.station}: {_listed(each.players)}" for each in sitting.tables
                ]
                waiting = f"  (waiting: {_listed(sitting.waiting)})" if sitting.waiting else ""
                self.stdout.write(f"Evening {evening}, sitting {number}: {' | '.join(tables)}{waiting}")
                matches.update(player for table in sitting.tables for player in table.players)
        self.stdout.write(f"Matches for each player: {min(matches.values())} to {max(matches.values())}.")


def _station(text: str, sizes: dict[str, range]) -> Station:
    game, _, seats = text.partition(":")
    if game not in (*sizes, ANY_GAME) or not seats.isdecimal() or len(seats) > 6:
        games = ", ".join((*sizes, ANY_GAME))
        raise CommandError(
            f"--station takes GAME:SEATS, such as {ANY_GAME}:4, not {text!r}. GAME is one of: {games}."
        )
    legal = sizes.get(game, range(SMALLEST_TABLE, LARGEST_TABLE + 1))
    if int(seats) not in legal:
        raise CommandError(f"--station {text} cannot seat a table. Give it {legal[0]} to {legal[-1]} seats.")
    return Station(game, int(seats))


def _as_json(sitting: Sitting) -> dict[str, Any]:
    return {"tables": [asdict(table) for table in sitting.tables], "waiting": sitting.waiting}


def _listed(players: list[int]) -> str:
    return " ".join(map(str, players))
