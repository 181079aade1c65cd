"""Things that must go round evenly: byes, places at the smaller tables, and the first seat."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from leagues.planning.request import Round


@dataclass(frozen=True)
class Turn:
    """`count` of the candidates get it. Those in `preferred` do, unless that would be uneven."""

    candidates: Sequence[int]
    count: int
    preferred: Collection[int] = ()


def share_out(turns: Sequence[Turn], had: Counter[int], rng: random.Random) -> list[set[int]]:
    """Choose the players for each turn so that their totals, with `had`, are as even as can be."""
    totals = had.copy()
    chosen = []
    for turn in turns:
        queue = sorted(turn.candidates, key=lambda p: (p not in turn.preferred, totals[p], rng.random()))
        chosen.append(set(queue[: turn.count]))
        totals.update(queue[: turn.count])
    holds: dict[int, list[int]] = defaultdict(list)
    for index, players in enumerate(chosen):
        for player in sorted(players):
            holds[player].append(index)

    def pass_one_on(level: int) -> bool:
        """Find a chain of hand-overs from a player at `level` to one who has at least two fewer."""
        queue = deque(player for player in holds if totals[player] == level)
        reached: dict[int, tuple[int, int] | None] = dict.fromkeys(queue)
        seen = set()
        while queue:
            giver = queue.popleft()
            for index in holds[giver]:
                if index in seen:
                    continue
                seen.add(index)
                for taker in turns[index].candidates:
                    if taker in reached or taker in chosen[index]:
                        continue
                    reached[taker] = (giver, index)
                    if totals[taker] <= level - 2:
                        hand_over(taker, reached)
                        return True
                    queue.append(taker)
        return False

    def hand_over(taker: int, reached: dict[int, tuple[int, int] | None]) -> None:
        while link := reached[taker]:
            giver, index = link
            chosen[index] ^= {giver, taker}
            holds[giver].remove(index)
            holds[taker].append(index)
            totals[giver] -= 1
            totals[taker] += 1
            taker = giver

    # With no such chain left, the sum of squared totals is the least possible (an optimal semi-matching).
    for level in range(max(totals.values(), default=0), 1, -1):
        while pass_one_on(level):
            pass
    return chosen


def count_byes(rounds: Sequence[Round]) -> Counter[int]:
    return Counter(player for each in rounds for player in each.byes)


def count_smaller(rounds: Sequence[Round]) -> Counter[int]:
    return Counter(player for each in rounds for player in each.at_smaller_tables)


def count_starts(rounds: Sequence[Round]) -> Counter[int]:
    return Counter(table[0] for each in rounds for table in each.tables if table)


def order_seats(
    rounds: Sequence[Round], history: Sequence[Round], rng: random.Random, draft: Sequence[Round] = ()
) -> list[Round]:
    """Share out the first seats, and seat the others so that whoever has often sat late sits early.

    A table of the draft keeps its seats, unless that would share out the first ones unevenly.
    """
    drafted = {(n, frozenset(table)): table for n, each in enumerate(draft) for table in each.tables}
    tables = [(t, drafted.get((n, frozenset(t)), [])) for n, each in enumerate(rounds) for t in each.tables]
    starters = share_out([Turn(table, 1, old[:1]) for table, old in tables], count_starts(history), rng)
    lateness: Counter[int] = Counter()

    def note(table: list[int]) -> list[int]:
        for seat, player in enumerate(table):
            lateness[player] += 2 * seat - (len(table) - 1)
        return table

    def seat(table: list[int], old: list[int], starter: set[int]) -> list[int]:
        if set(old[:1]) == starter:
            return note(old)
        return note(sorted(table, key=lambda p: (p not in starter, -lateness[p], rng.random())))

    for each in history:
        for table in each.tables:
            note(table)
    seated = (seat(*both, starter) for both, starter in zip(tables, starters, strict=True))
    return [Round([next(seated) for _ in each.tables], sorted(each.byes)) for each in rounds]
