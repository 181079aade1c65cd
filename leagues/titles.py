"""Champions and the all-time table. Like the standings they are derived, so a correction moves them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from accounts.models import Player
from accounts.sorting import name_order
from leagues.cups.bracket import bracket_of
from leagues.models import Season
from leagues.points import total
from leagues.ranking import Standing

PODIUM = 3


class Share(NamedTuple):
    """What one season adds to a player's career. It is stored, so it holds no name."""

    player: int
    is_champion: bool
    keeps_rank: bool  # one in a closed season outlasts its player's deletion
    took_part: bool
    played: int
    wins: int
    numerator: int  # of all points earned
    denominator: int
    medal: int = 0  # the place on the podium of their division, in a closed season
    division: int = 1
    won_consolation: bool = False


@dataclass
class Career:
    player: Player
    rank: int = 0
    titles: int = 0
    seasons: int = 0
    played: int = 0
    wins: int = 0
    points: Fraction = Fraction(0)

    @property
    def merit(self) -> tuple[int, Fraction, int]:
        return self.titles, self.points, self.wins


def leaders(rows: Sequence[Standing]) -> list[Standing]:
    """The champions, once the season is closed. Those who are level on everything share the title."""
    return [row for row in rows if row.division == 1 and row.rank == 1 and (row.played or row.final_place)]


def shares_of(season: Season, rows: Sequence[Standing]) -> list[Share]:
    champions = {row.player_id for row in leaders(rows) if season.closed_at}
    consoled = bracket_of(season).consolation_winners if season.closed_at and season.is_cup else []
    return [
        Share(
            row.player_id,
            row.player_id in champions,
            bool(season.closed_at and row.rank),
            bool(row.scores or row.final_place),
            row.played,
            row.wins,
            *(total(score.points for score in row.scores) + row.adjustment).as_integer_ratio(),
            medal=_medal(row) if season.closed_at else 0,
            division=row.division,
            won_consolation=row.player in consoled,
        )
        for row in sorted(rows, key=lambda row: row.player_id)
    ]


def _medal(row: Standing) -> int:
    return row.rank if row.rank and row.rank <= PODIUM and (row.played or row.final_place) else 0


def all_time(seasons: Sequence[Season], rows_of: Mapping[int, Sequence[Standing]]) -> list[Career]:
    players = {row.player_id: row.player for season in seasons for row in rows_of[season.pk]}
    return careers_of(
        [share for season in seasons for share in shares_of(season, rows_of[season.pk])], players
    )


def careers_of(shares: Iterable[Share], players: Mapping[int, Player]) -> list[Career]:
    """By titles, then all points ever earned, then wins. Those who are level stand by name."""
    by_player = defaultdict(list)
    for share in shares:
        by_player[share.player].append(share)
    careers = []
    for pk, all_theirs in by_player.items():
        is_listed = players[pk].kind != Player.Kind.DELETED or any(share.keeps_rank for share in all_theirs)
        if is_listed and (theirs := [share for share in all_theirs if share.took_part]):
            _, titles, _, _, played, wins, above, below, *_ = zip(*theirs, strict=True)
            common = lcm(*below)
            points = Fraction(sum(a * (common // b) for a, b in zip(above, below, strict=True)), common)
            careers.append(Career(players[pk], 0, sum(titles), len(theirs), sum(played), sum(wins), points))
    careers.sort(key=lambda career: (name_order(career.player.name), career.player.pk))
    table = sorted(careers, key=lambda career: career.merit, reverse=True)
    for index, career in enumerate(table):
        is_level = index and career.merit == table[index - 1].merit
        career.rank = table[index - 1].rank if is_level else index + 1
    return table
