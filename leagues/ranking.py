"""From a season's tables to its standings. Plain Python; players are ids."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from leagues.points import PointsRule, mean, total

TIE_BREAKS = ("wins", "head_to_head", "opponents_mean")


class Finish(NamedTuple):
    player: int
    place: int
    won: bool


@dataclass(slots=True)
class Score:
    """What one match, bye or no-show gave a player."""

    kind: str  # match, bye or no-show
    source: int  # the id of the result, or else the number of the round
    points: Fraction
    place: int = 0
    table: Sequence[Finish] = ()
    counts: bool = True  # False: not among the best N


@dataclass(slots=True)
class Standing:
    player_id: int
    player: Any = None
    division: int = 1
    withdrawn: bool = False  # listed, but not ranked
    scores: list[Score] = field(default_factory=list)
    adjustment: Fraction = Fraction(0)

    rank: int | None = None
    points: Fraction = Fraction(0)
    played: int = 0
    byes: int = 0
    no_shows: int = 0
    too_few: bool = False  # for a ranking by the mean
    wins: int = 0
    head_to_head: int | None = None  # times ahead less times behind; None: level with nobody
    level_with: frozenset[int] = frozenset()
    opponents: Sequence[tuple[int, Fraction]] = ()  # one for each meeting, with their mean in a match
    opponents_mean: Fraction = Fraction(0)
    final_place: int | None = None
    separated_by: set[str] = field(default_factory=set)  # from the neighbours with the same points
    moves: int = 0  # -1: up a division, 1: down
    waits: int = 0  # sittings without a box or a tablet
    wins_for_ties: Fraction | int = 0  # their share of the matches played, where some have to wait


@dataclass(frozen=True)
class Method:
    rule: PointsRule
    kind: str = "sum"  # sum, best or mean
    count: int = 0  # the N best, or the least number played
    with_waiting: bool = False


def rank(
    rows: Sequence[Standing],
    tables: Mapping[int, Sequence[Finish]],
    method: Method,
    finals: Iterable[Finish] = (),
) -> list[Standing]:
    """Fills in rows that come with their byes, no-shows and adjustments. Equals keep their order."""
    earned = _add_matches(rows, tables, method.rule)
    means = {player: mean(points) for player, points in earned.items()}
    final_places = {finish.player: finish.place for finish in finals}
    for row in rows:
        _add_up(row, method)
        met = [other.player for score in row.scores for other in score.table]
        row.opponents = [(player, means[player]) for player in met if player != row.player_id]
        row.opponents_mean = mean([their_mean for _, their_mean in row.opponents])
        row.final_place = final_places.get(row.player_id)

    ranked = []
    for division in sorted({row.division for row in rows}):
        ranked += _rank_division([row for row in rows if row.division == division])
    return ranked


def _add_matches(
    rows: Sequence[Standing], tables: Mapping[int, Sequence[Finish]], rule: PointsRule
) -> dict[int, list[Fraction]]:
    """Returns everyone's points by match: a substitute has no row, but is someone's opponent."""
    by_player, earned = {row.player_id: row for row in rows}, defaultdict(list)
    points_for = cache(rule.points)  # most tables end in one of a few patterns
    for result_id, table in tables.items():
        places = tuple(finish.place for finish in table)
        for player, place, won in table:
            points = points_for(place, places, won)
            earned[player].append(points)
            if row := by_player.get(player):
                row.scores.append(Score("match", result_id, points, place, table))
                row.wins += won
    return earned


def _add_up(row: Standing, method: Method) -> None:
    kinds = [score.kind for score in row.scores]
    row.played, row.byes, row.no_shows = kinds.count("match"), kinds.count("bye"), kinds.count("no-show")
    if method.kind == "best":
        for score in sorted(row.scores, key=lambda score: score.points, reverse=True)[method.count :]:
            score.counts = False
    counted = [score.points for score in row.scores if score.counts]
    row.points = (mean(counted) if method.kind == "mean" else total(counted)) + row.adjustment
    # Nobody chooses a bye or a wait, so it must not keep them from the least number.
    row.too_few = method.kind == "mean" and row.played + row.byes + row.waits < method.count
    row.wins_for_ties = row.wins
    if method.with_waiting:
        row.too_few |= not row.played
        row.wins_for_ties = Fraction(row.wins, row.played or 1)


def _before_tie_breaks(row: Standing) -> tuple[Any, ...]:
    # The float settles most comparisons quickly, and never against the exact value behind it.
    return (not row.withdrawn, -(row.final_place or 99), not row.too_few, float(row.points), row.points)


def _merit(row: Standing) -> tuple[Any, ...]:
    return (*_before_tie_breaks(row), row.wins_for_ties, row.head_to_head or 0, row.opponents_mean)


def _rank_division(rows: list[Standing]) -> list[Standing]:
    level = defaultdict(list)
    for row in rows:
        level[_before_tie_breaks(row), row.wins_for_ties].append(row)
    for group in level.values():
        if len(group) > 1:
            _compare_head_to_head(group)

    rows.sort(key=_merit, reverse=True)
    ahead = 0
    for _, equals in groupby(rows, _merit):
        first = ahead + 1
        for row in equals:
            row.rank = None if row.withdrawn else first
            ahead += 1
    for upper, lower in pairwise(rows):
        if _before_tie_breaks(upper) == _before_tie_breaks(lower):
            differing = [name for name in TIE_BREAKS if _tie_break(upper, name) != _tie_break(lower, name)]
            upper.separated_by.update(differing[:1])
            lower.separated_by.update(differing[:1])
    return rows


def _tie_break(row: Standing, name: str) -> Any:
    return row.wins_for_ties if name == "wins" else getattr(row, name)


def _compare_head_to_head(group: Sequence[Standing]) -> None:
    players = frozenset(row.player_id for row in group)
    for row in group:
        row.level_with = players
        row.head_to_head = sum(
            (score.place < other.place) - (score.place > other.place)
            for score in row.scores
            for other in score.table
            if other.player in players
        )


def mark_moves(rows: Sequence[Standing], divisions: int, moving: int) -> None:
    """Marks who goes up and down. Those who share a rank across the line all get the better of it."""
    for division in range(1, divisions + 1):
        ranked = [row for row in rows if row.division == division and row.rank]
        count = min(moving, len(ranked) // 2)
        if not any(row.played for row in ranked):
            continue
        for row in ranked:
            if division > 1 and row.played and (row.rank or 0) <= count:
                row.moves = -1
            elif division < divisions and (row.rank or 0) > len(ranked) - count:
                row.moves = 1
