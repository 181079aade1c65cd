"""Seasons in which not everyone has a seat: whether one is such, and how many matches each player gets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, floor

from leagues.models import Attendance, Season

FEW_MATCHES = 2  # in an evening of several sittings
FEW_ROUNDS = 0.7  # the share that a player plays, where the tables are capped


def is_expected(season: Season, divisions: Mapping[int, int]) -> bool:
    """Whether some of these players will have no seat, though all have come."""
    if season.has_stations or season.format == Season.Format.OPEN:
        return season.has_stations
    sizes, tables = season.sizes, 0
    for players in Counter(divisions.values()).values():
        needed = ceil(players / sizes[-1])
        if needed * sizes[0] > players:
            return True
        tables += needed
    return tables > (season.max_tables or tables)


def matches_needed(season: Season) -> int:
    """For a rank by the mean. A short season must not ask for more than half of its sittings."""
    return max(1, min(season.counted, season.round_count * season.sittings // 2))


@dataclass(frozen=True)
class Share:
    matches: tuple[int, int]  # the fewest and the most that an entrant has
    each_evening: float  # for someone who comes
    is_few: bool


def share_of_matches(season: Season) -> Share | None:
    """By the plan as it stands. A swiss season has only its next round's, so the rest is estimated."""
    if season.format in (Season.Format.OPEN, Season.Format.CUP):
        return None
    present = Attendance.objects.filter(round__season=season, round__is_final=False).exclude(
        status__in=Attendance.AWAY
    )
    present = present.exclude(status=Attendance.Status.PLAYING, fixture=None)  # in a round with no tables yet
    rows = list(present.exclude(fixture__called_off=True).values_list("player", "fixture", "round__evening"))
    matches = Counter(player for player, fixture, _evening in rows if fixture)
    counts = [matches[player] for player in season.entries.active().values_list("player", flat=True)]
    if not rows or not counts:
        return None
    each_evening = matches.total() / len({(player, evening) for player, _fixture, evening in rows})
    if season.format == Season.Format.SWISS:
        counts = [rounded(each_evening * season.round_count) for rounded in (floor, ceil)]
    least = FEW_MATCHES if season.has_stations else FEW_ROUNDS if season.max_tables else 0
    return Share((min(counts), max(counts)), each_evening, each_evening < least)
