"""The rungs of Monkeys' Dance. One number sets each one's strength, and docs/bots.md has the outcome."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from games.bots import dance
from games.bots.base import Ladder
from games.rules.base import Event, Move
from games.rules.dance.view import DanceView

# Slow enough for a five-year-old, and just quick enough for the clock of a duel.
DOZING = dance.Dancer(
    9, 0.15, 0.4, spot_ms=(12_000, 21_000), look_alike_ms=0, cover_ms=(3_000, 7_000), wary=False
)


@dataclass(frozen=True)
class Dreamer:
    """Dozes through some rounds, and plays the others as `hard` does.

    A bot that is a little quicker in every round wins nearly every duel, so speed alone makes no ladder.
    """

    dozes: float  # the chance for each spell of two rounds

    def observe(
        self, memory: list[int] | None, view: DanceView, events: Sequence[Event], luck: random.Random
    ) -> list[int]:
        """The spell, and whether it dozes in it."""
        spell = (view.round - 1) // 2
        return memory if memory and memory[0] == spell else [spell, luck.random() < self.dozes]

    def decide(self, memory: list[int], view: DanceView, luck: random.Random) -> tuple[int, Move]:
        if not memory[1]:
            return dance.HARD.decide(None, view, luck)
        has_placed = any(coconut.seat == view.seat for coconut in view.coconuts)
        if view.phase == "search" and has_placed and len(view.poses) > 2:  # a second search would time out
            return luck.randint(*dance.TAP_MS), {"type": "done"}
        return DOZING.decide(None, view, luck)


LADDER = Ladder(
    rungs=(*map(Dreamer, (1, 0.87, 0.73, 0.58, 0.43, 0.29, 0.15)), dance.HARD),
    like_rung={"medium": 4, "hard": 8},
)
