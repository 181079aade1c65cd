"""What a real table's score sheet says, and whether that can be so."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.members import Refused
from clubs.models import Club
from games import results
from games.models import Result
from games.rules import variant_for
from leagues import variants


class Line(NamedTuple):
    player_id: int
    won: bool
    score: int | None = None


def places_of(lines: Sequence[Line]) -> list[int]:
    """The winners are first. The rest follow by score, or without scores share the next place."""
    merits = [(line.won, 0 if line.won else line.score or 0) for line in lines]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def check_table(club: Club, game: str, variant: str, lines: Sequence[Line]) -> str:
    """Returns the variant for a table of this size."""
    check_players(club, [line.player_id for line in lines])
    sized = variant_at(game, variant, len(lines))
    if not any(line.won for line in lines):
        raise Refused(_("Tap who won."))
    if len({line.score is None for line in lines}) > 1:
        raise Refused(_("Give a number for every player, or for none."))
    if max(line.score or 0 for line in lines) > min(line.score or 0 for line in lines if line.won):
        raise Refused(_("A winner cannot have fewer than another player."))
    return sized


def variant_at(game: str, variant: str, size: int) -> str:
    sized = variant_for(game, variant, size)
    if sized is None:
        sizes = variants.legal_sizes([f"{game}/{variant}"])
        names = {"game": variants.label(game, variant), "fewest": sizes[0], "most": sizes[-1], "size": size}
        raise Refused(_("%(game)s needs %(fewest)d to %(most)d players, not %(size)d.") % names)
    return sized


def check_players(club: Club, players: Sequence[int], known: Collection[int] = ()) -> None:
    """`known` are those who may sit here without being members, such as an imported guest."""
    if len(set(players)) < len(players):
        raise Refused(_("A player is at this table twice."))
    allowed = set(club.memberships.filter(player__in=players).values_list("player", flat=True))
    if not allowed.union(known).issuperset(players):
        raise Refused(_("One of these players is not in the club."))


def set_day(result: Result, club: Club, day: date | None) -> None:
    if day in (None, timezone.localdate(timezone=club.zone)):
        result.played_at, result.order = timezone.now(), 0
    elif day:
        result.played_at = results.noon_on(day, club)
        same_time = club.results.filter(played_at=result.played_at)
        result.order = same_time.aggregate(last=Max("order", default=0))["last"] + 1
