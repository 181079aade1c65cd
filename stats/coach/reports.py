"""The coach's findings for seats at finished matches. They never change, so they are cached."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import accumulate
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet

from accounts.models import Player
from games.catalogue import CATALOGUE
from games.models import Match, Move, Seat
from games.rules.chance import StoredChance
from stats.coach.moments import moments_of

logger = logging.getLogger(__name__)

ANALYSES: dict[str, Callable[[Any], list[Any]]] = {
    key: import_module(game.coach.analysis).analyse for key, game in CATALOGUE.items() if game.coach
}

# The page over time goes back no further, so that it costs the same after years of play.
MOST_MATCHES = 20
MOST_MOVES = 8_000
KEEP_SECONDS = 7 * 24 * 3600
# Raise this with any change to the findings, since a shared cache outlives a release.
VERSION = 3


def finished_seats(player: Player) -> QuerySet[Seat]:
    """At the games that have a coach."""
    seats = player.seats.filter(match__status=Match.Status.FINISHED, match__game__in=list(ANALYSES))
    return seats.select_related("match__result").defer("match__state", "match__minds")


def recent_seats(player: Player, game: str) -> list[Seat]:
    """The oldest first."""
    seats = list(finished_seats(player).filter(match__game=game).order_by("-pk")[:MOST_MATCHES])
    moves = accumulate(seat.match.move_count for seat in seats)
    within = [seat for seat, total in zip(seats, moves, strict=True) if total <= MOST_MOVES]
    return sorted(within or seats[:1], key=lambda seat: (seat.match.result.played_at, seat.pk))


def findings_for(seats: Sequence[Seat]) -> list[list[Any]]:
    """For each seat, its guesses or its rounds. A damaged match has none."""
    keys = {f"coach:{seat.match.key}:{seat.number}": seat for seat in seats}
    found = cache.get_many(keys, version=VERSION)
    if missing := {key: seat for key, seat in keys.items() if key not in found}:
        fresh = dict(zip(missing, _analyse(list(missing.values())), strict=True))
        cache.set_many(fresh, KEEP_SECONDS, version=VERSION)
        found |= fresh
    return [found[key] for key in keys]


def _analyse(seats: list[Seat]) -> list[list[Any]]:
    """Two queries, however many matches."""
    matches = [seat.match_id for seat in seats]
    seated: dict[int, list[Seat]] = defaultdict(list)
    for each in Seat.objects.filter(match__in=matches).select_related("player"):
        seated[each.match_id].append(each)
    moves: dict[int, list[Any]] = defaultdict(list)
    rows = Move.objects.filter(match__in=matches).order_by("match_id", "number")
    for row in rows.values_list("match_id", "at", "seat", "move", "chance", named=True):
        moves[row.match_id].append(row)

    findings = []
    for seat in seats:
        match = seat.match
        try:
            table = match.set_up(seated[match.pk], StoredChance(match.setup_chance))
            moments = moments_of(match.rules, table, moves[match.pk], seat.number)
            findings.append(ANALYSES[match.game](moments))
        except Exception as error:  # damaged moves can break the rules in any way, and `verify` names them
            logger.warning("The coach cannot replay match %s: %r", match.pk, error)
            findings.append([])
    return findings
