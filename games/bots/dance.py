"""Bots for Monkeys' Dance."""

import random
from collections.abc import Sequence

from games.rules.base import Event, Move
from games.rules.dance.deck import CARDS, look_alikes, nearest_card
from games.rules.dance.view import DanceView


class Easy:
    """Has a shaky hand and a slow eye."""

    def observe(self, memory: None, view: DanceView, events: Sequence[Event], luck: random.Random) -> None:
        return None

    def decide(self, memory: None, view: DanceView, luck: random.Random) -> tuple[int, Move]:
        cards = [card for card in view.grid if card is not None]
        if view.phase == "bend":
            pose = [round(luck.gauss(angle, 9)) % 360 for angle in CARDS[luck.choice(cards)]]
            return luck.randint(4_000, 9_000), {"type": "ready", "pose": pose}
        if view.phase == "pick":
            return 2_000, {"type": "pick", "card": luck.choice(cards)}
        if view.phase == "score":
            return 1_000, {"type": "next"}
        covered = [coconut.card for coconut in view.coconuts if coconut.seat == view.seat]
        others = [pose for seat, pose in enumerate(view.poses) if pose and seat != view.seat]
        if len(covered) >= len(others):
            return 500, {"type": "done"}
        card = nearest_card(others[len(covered)], cards)
        similar = [other for other in look_alikes(card) if other in cards]
        if similar and luck.random() < 0.25:
            card = luck.choice(similar)
        think_ms = luck.randint(6_000, 10_000) + 500 * len(similar)
        return think_ms, {"type": "done"} if card in covered else {"type": "place", "card": card}
