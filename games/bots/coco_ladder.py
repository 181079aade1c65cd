"""The rungs of Coco Crazy. One number sets the strength of each, and docs/bots.md has what it comes to."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from games.bots import coco
from games.bots.base import Ladder
from games.bots.clues import NO_CLUES, nameable
from games.rules.base import Event
from games.rules.coco.view import CocoView


@dataclass(frozen=True)
class Muddled(coco.Easy):
    """Remembers nothing, and at times not even which monkeys it has."""

    muddles: float

    def guess(self, memory: None, view: CocoView, luck: random.Random) -> tuple[int, int]:
        if luck.random() < self.muddles:
            return luck.choice(view.hours), luck.choice(nameable(view))
        return super().guess(memory, view, luck)


@dataclass(frozen=True)
class Forgetful(coco.Hard):
    """Plays as `hard` does, on what it has not forgotten."""

    forgets: float  # the chance for each coconut, at each roll of the die

    def observe(
        self, memory: coco.Notes | None, view: CocoView, events: Sequence[Event], luck: random.Random
    ) -> coco.Notes:
        notes = super().observe(memory, view, events, luck)
        if any(event["type"] == "roll" for event in events):
            notes["clues"] = [
                nothing if luck.random() < self.forgets else clue
                for clue, nothing in zip(notes["clues"], NO_CLUES, strict=True)
            ]
        return notes


LADDER = Ladder(
    rungs=(Muddled(0.4), *map(Forgetful, (0.95, 0.67, 0.46, 0.3, 0.18, 0.085)), coco.Hard()),
    like_rung={"medium": 5, "hard": 8},
)
