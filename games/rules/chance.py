"""Luck as an argument: each draw is noted, so that a stored match replays without `random`."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, source: random.Random) -> None:
        self._source = source
        self.draws: list[int] = []

    def below(self, limit: int) -> int:
        self.draws.append(self._source.randrange(limit))
        return self.draws[-1]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in range(len(rest))]


class StoredChance(Chance):
    """Gives back the draws that a move once made."""

    def __init__(self, draws: Iterable[int]) -> None:
        self._stored = iter(draws)
        self.draws = []

    def below(self, limit: int) -> int:
        draw = next(self._stored, limit)
        if not 0 <= draw < limit:
            raise ValueError("the stored chance outcome does not fit this move")
        self.draws.append(draw)
        return draw
