import json
import random
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import override

from clubs.members import Refused
from games.bots import LADDERS, LEVELS, RUNG_LEVELS
from games.bots.selfplay import play_out
from games.catalogue import CATALOGUE
from games.options import checked_options
from games.rules import GAMES
from games.rules.base import Rules

MOST_MATCHES = 100_000


class Command(BaseCommand):
    help = "Plays bots against each other through the real rules, with no database and no waiting."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("variant", help="for example standard, or duel")
        parser.add_argument("--players", type=int, help="default: one for each level, or the fewest allowed")
        parser.add_argument(
            "--bots",
            default="easy",
            help="easy, medium, hard or a rung from 1 to 8; one for all, or one for each seat: hard,3",
        )
        parser.add_argument("--matches", type=int, default=100)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--option", action="append", default=[], metavar="KEY=VALUE", help="a change of rules: target=3"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, variant, matches = GAMES[options["game"]], options["variant"], options["matches"]
        levels = _levels(rules, variant, options["players"], options["bots"])
        if not 1 <= matches <= MOST_MATCHES:
            raise CommandError(f"--matches must be from 1 to {MOST_MATCHES}, not {matches}.")
        changes = _options(rules, variant, options["option"])
        report = _simulate(rules, variant, levels, matches, random.Random(options["seed"]), changes)
        if options["json"]:
            self.stdout.write(json.dumps(report))
            return
        with override(None):  # commands speak English
            unit = CATALOGUE[rules.key].length_unit.lower()
        self.stdout.write(f"{report['finished']} of {matches} matches had a winner.")
        self.stdout.write(f"Mean length: {report['mean_length']} {unit}")
        for seat, (level, wins) in enumerate(zip(levels, report["wins_by_seat"], strict=True), 1):
            self.stdout.write(f"Seat {seat} ({level}) won {wins}: {wins / matches:.1%}")


def _levels(rules: Rules[Any], variant: str, players: int | None, bots: str) -> list[str]:
    """The level of each seat."""
    if variant not in rules.variants:
        raise CommandError(f"{rules.key} has no variant {variant!r}. It has: {', '.join(rules.variants)}.")
    levels = [level.strip() for level in bots.split(",")]
    known = (*LEVELS, *RUNG_LEVELS) if rules.key in LADDERS else LEVELS
    for level in levels:
        if level not in known:
            raise CommandError(f"There is no bot level {level!r}. The levels are: {', '.join(known)}.")
    sizes = rules.variants[variant].players
    if players is None:
        players = len(levels) if len(levels) > 1 else sizes[0]
    if players not in sizes:
        allowed = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        raise CommandError(f"{variant} is for {allowed} players, not {players}.")
    if len(levels) not in (1, players):
        raise CommandError(f"--bots names {len(levels)} levels for {players} players. Give 1 or {players}.")
    return levels * (players // len(levels))


def _options(rules: Rules[Any], variant: str, settings: list[str]) -> dict[str, Any]:
    asked: dict[str, Any] = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if not value:
            raise CommandError(f"--option takes KEY=VALUE, such as target=3, not {setting!r}.")
        if key in asked:
            raise CommandError(f"--option names {key} twice.")
        asked[key] = int(value) if value.isdecimal() and len(value) < 10 else value
    try:
        with override(None):
            return checked_options(rules.key, variant, asked)
    except Refused as refusal:
        raise CommandError(str(refusal)) from refusal


def _simulate(
    rules: Rules[Any],
    variant: str,
    levels: list[str],
    matches: int,
    luck: random.Random,
    options: dict[str, Any],
) -> dict[str, Any]:
    finished, length, wins = 0, 0, [0] * len(levels)
    for _ in range(matches):
        match = play_out(rules, variant, levels, luck, options=options)
        finished += not match.outcome.void
        length += rules.length(match.table.game)
        wins = [count + place.won for count, place in zip(wins, match.outcome.places, strict=True)]
    mean_length = round(length / matches, 2)
    return {"matches": matches, "finished": finished, "mean_length": mean_length, "wins_by_seat": wins}
