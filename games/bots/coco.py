"""Bots for Coco Crazy."""

import random
from collections.abc import Sequence

from games.rules.base import Event, Move
from games.rules.coco.state import COLOURS
from games.rules.coco.view import CocoView


class Easy:
    """Remembers nothing."""

    def observe(self, memory: None, view: CocoView, events: Sequence[Event], luck: random.Random) -> None:
        return None

    def decide(self, memory: None, view: CocoView, luck: random.Random) -> tuple[int, Move]:
        assert view.seat is not None
        asked, think_ms = view.asked[view.seat], luck.randint(600, 1_200)
        if asked == "look":
            return think_ms, {"type": "look", "hour": luck.choice(view.hours)}
        if asked == "swap":
            a, b = luck.sample(view.hours, 2)
            return think_ms, {"type": "swap", "a": a, "b": b}
        if asked in ("guess", "joker"):
            allowed = [colour for colour in COLOURS if colour != view.banned[view.seat]]
            lacking = [colour for colour in allowed if colour not in view.monkeys[view.seat]]
            colour = luck.choice(lacking or allowed)
            return think_ms, {"type": "guess", "hour": luck.choice(view.hours), "colour": colour}
        return think_ms, {"type": asked}
