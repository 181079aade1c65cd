"""How good a plan is, in figures that an organiser can read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

from leagues.planning.request import Round
from leagues.planning.turns import count_byes, count_smaller, count_starts


@dataclass(frozen=True)
class Quality:
    """Each pair of numbers is the fewest and the most that any one player has."""

    pairs: int
    pairs_met: int
    repeats: int  # Meetings of a pair after its first.
    unavoidable_repeats: int  # By counting alone: no plan has fewer, and the best may have more.
    most_meetings: int
    opponents: tuple[int, int]
    byes: tuple[int, int]
    smaller_tables: tuple[int, int]
    starts: tuple[int, int]


def count_meetings(rounds: Sequence[Round]) -> Counter[tuple[int, int]]:
    return Counter(
        pair for each in rounds for table in each.tables for pair in combinations(sorted(table), 2)
    )


def quality(rounds: Sequence[Round], players: Sequence[int] | None = None) -> Quality:
    """Judge these rounds for `players`: by default, for everyone in them."""
    if players is None:
        players = [player for each in rounds for group in (*each.tables, each.byes) for player in group]
    everyone = set(players)
    met = {pair: times for pair, times in count_meetings(rounds).items() if everyone.issuperset(pair)}
    pairs = comb(len(everyone), 2)

    def span(counts: Counter[int]) -> tuple[int, int]:
        values = [counts[player] for player in everyone] or [0]
        return min(values), max(values)

    return Quality(
        pairs=pairs,
        pairs_met=len(met),
        repeats=sum(met.values()) - len(met),
        unavoidable_repeats=max(0, sum(met.values()) - pairs),
        most_meetings=max(met.values(), default=0),
        opponents=span(Counter(player for pair in met for player in pair)),
        byes=span(count_byes(rounds)),
        smaller_tables=span(count_smaller(rounds)),
        starts=span(count_starts(rounds)),
    )
