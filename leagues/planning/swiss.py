"""One swiss round: neighbours in the standings play each other, unless they have met."""

import random
from collections import Counter
from itertools import combinations

from leagues.planning.quality import count_meetings
from leagues.planning.request import Request, Round
from leagues.planning.tables import table_sizes
from leagues.planning.turns import count_byes, count_smaller, order_seats

# Swaps weighed while looking for a way round the last repeats.
EFFORT = 60_000
STRAY = 0.15


def plan_swiss_round(request: Request) -> Round:
    """`request.players` is the ranking, best first. Tables come back with the leader's first.

    Byes and smaller tables go to those who have had the fewest, and among them to the lowest ranked.
    """
    request.check()
    rng = random.Random(request.seed)
    ranking = request.present(0)
    sizes = table_sizes(len(ranking), request.sizes, request.max_tables)
    had_byes, had_smaller = count_byes(request.history), count_smaller(request.history)
    byes = _next_in_line(ranking, had_byes, len(ranking) - sum(sizes))
    playing = [player for player in ranking if player not in byes]
    seats = sum(size for size in sizes if size < sizes[0])
    smaller = _next_in_line(playing, had_smaller, seats)
    queue = iter(sorted(range(len(playing)), key=lambda rank: playing[rank] in smaller))
    met = count_meetings(request.history)
    seating = _Seating(
        [[next(queue) for _ in range(size)] for size in sizes],
        [[met[min(a, b), max(a, b)] for b in playing] for a in playing],
        [had_smaller[player] for player in playing],
    )
    tables = [[playing[rank] for rank in table] for table in sorted(seating.improved(rng), key=min)]
    return order_seats([Round(tables, byes)], request.history, rng)[0]


def _next_in_line(ranking: list[int], had: Counter[int], count: int) -> list[int]:
    from_the_bottom = ranking[::-1]
    return sorted(from_the_bottom, key=had.__getitem__)[:count]


class _Seating:
    """Players are their ranks. A pair costs its squared distance, and a repeat more than all distances."""

    def __init__(self, tables: list[list[int]], met: list[list[int]], had_smaller: list[int]) -> None:
        self.tables, self.met, self.had_smaller = tables, met, had_smaller
        repeat = 4 * len(met) ** 3
        self.cost = [
            [times * repeat + (a - b) ** 2 for b, times in enumerate(row)] for a, row in enumerate(met)
        ]
        self.table_of = {player: table for table in tables for player in table}

    def improved(self, rng: random.Random) -> list[list[int]]:
        self._descend()
        self._shake_off_repeats(rng)
        self._descend()
        return self.tables

    def _descend(self) -> None:
        moved = True
        while moved:
            moved = False
            for player in range(len(self.met)):
                change, partner = min(self._swaps(player), default=(0, player))
                if change < 0:
                    self._swap(player, partner)
                    moved = True

    def _shake_off_repeats(self, rng: random.Random) -> None:
        """Keep moving someone who has a repeat, even for the worse, and return to the best seating seen."""
        total = least = 0
        since_best = []
        for _ in range(min(1000, EFFORT // max(1, len(self.met)))):
            repeats = [(a, b) for table in self.tables for a, b in combinations(table, 2) if self.met[a][b]]
            if not repeats:
                break
            player = rng.choice(rng.choice(repeats))
            if swaps := self._swaps(player):
                change, partner = rng.choice(swaps) if rng.random() < STRAY else min(swaps)
                self._swap(player, partner)
                since_best.append((player, partner))
                total += change
                if total < least:
                    least, since_best = total, []
        for player, partner in reversed(since_best):
            self._swap(player, partner)

    def _swaps(self, a: int) -> list[tuple[int, int]]:
        """What each fair swap for `a` would change, and with whom."""
        home, mine = self.table_of[a], self.cost[a]
        swaps = []
        for b, table in self.table_of.items():
            if table is not home and (len(table) == len(home) or self.had_smaller[a] == self.had_smaller[b]):
                theirs = self.cost[b]
                change = sum(mine[p] - theirs[p] for p in table if p != b)
                swaps.append((change + sum(theirs[p] - mine[p] for p in home if p != a), b))
        return swaps

    def _swap(self, a: int, b: int) -> None:
        first, second = self.table_of[a], self.table_of[b]
        first[first.index(a)], second[second.index(b)] = b, a
        self.table_of[a], self.table_of[b] = second, first
