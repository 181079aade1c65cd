"""Bots for Monkeys' Dance. All levels play one way, with a steadier hand and a quicker eye."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.base import Event, Move
from games.rules.dance.deck import CARDS, look_alikes, matching_card, nearest_card
from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView

BEND_MS = (4_000, 9_000)
PICK_MS = (1_500, 3_000)
TAP_MS = (800, 1_400)
# Having been over the table once, it finds the next monkey in this share of the time.
SECOND_GLANCE = 0.7


@dataclass(frozen=True, slots=True)
class Dancer:
    shake: int  # the standard deviation of each segment, in degrees
    blunders: float  # how often one segment points quite the wrong way
    mix_ups: float  # how often it takes a look-alike, if one is on the table
    spot_ms: tuple[int, int]
    look_alike_ms: int  # more for each look-alike on the table
    cover_ms: tuple[int, int]  # to get back to its own card in a duel
    wary: bool  # sees that a monkey is mis-bent, or that two are alike, and keeps off

    def observe(self, memory: None, view: DanceView, events: Sequence[Event], luck: random.Random) -> None:
        """All that matters lies on the table."""

    def decide(self, memory: None, view: DanceView, luck: random.Random) -> tuple[int, Move]:
        cards = [card for card in view.grid if card is not None]
        if view.phase == "bend":
            return luck.randint(*BEND_MS), {"type": "ready", "pose": self._bend(luck.choice(cards), luck)}
        if view.phase == "search":
            return self._search(view, cards, luck)
        if view.phase == "pick":
            return luck.randint(*PICK_MS), {"type": "pick", "card": luck.choice(cards)}
        return luck.randint(*TAP_MS), {"type": "next"}

    def _bend(self, card: int, luck: random.Random) -> list[int]:
        pose = [luck.gauss(angle, self.shake) for angle in CARDS[card]]
        if luck.random() < self.blunders:
            pose[luck.randrange(len(pose))] += luck.choice((-1, 1)) * luck.randint(35, 55)
        return [round(angle) % 360 for angle in pose]

    def _search(self, view: DanceView, cards: list[int], luck: random.Random) -> tuple[int, Move]:
        assert view.seat is not None
        own_pose = view.poses[view.seat]
        own = nearest_card(own_pose, cards) if own_pose else None
        placed = [coconut.card for coconut in view.coconuts if coconut.seat == view.seat]
        sought = _not_yet_tried([card for card in self._read_monkeys(view, cards) if card != own], placed)
        if sought:
            covered = [coconut.card for coconut in view.coconuts]
            card = luck.choice([card for card in sought if card not in covered] or sought)
            similar = [other for other in look_alikes(card) if other in cards]
            tempting = [other for other in similar if other not in (own, *placed, *sought)]
            if tempting and luck.random() < self.mix_ups:
                card = luck.choice(tempting)
            think_ms = luck.randint(*self.spot_ms) + self.look_alike_ms * len(similar)
            return round(think_ms * (SECOND_GLANCE if placed else 1)), {"type": "place", "card": card}
        if VARIANTS[view.variant].mode == "duel" and placed and own not in placed:
            return luck.randint(*self.cover_ms), {"type": "place", "card": own}
        return luck.randint(*(TAP_MS if placed else self.spot_ms)), {"type": "done"}

    def _read_monkeys(self, view: DanceView, cards: list[int]) -> list[int]:
        """The cards that the others' monkeys seem to show."""
        poses = [pose for seat, pose in enumerate(view.poses) if pose and seat != view.seat]
        if not self.wary:
            return list(dict.fromkeys(nearest_card(pose, cards) for pose in poses))
        shown = [matching_card(pose, cards, VARIANTS[view.variant].tolerance) for pose in poses]
        return [card for card in shown if card is not None and shown.count(card) == 1]


def _not_yet_tried(sought: list[int], placed: list[int]) -> list[int]:
    """A coconut on a look-alike was a try too: the bot believes that it has found that monkey."""
    if len(placed) >= len(sought):
        return []
    left = [card for card in sought if card not in placed]
    for card in placed:
        mistaken = [other for other in look_alikes(card) if other in left and card not in sought]
        left = [other for other in left if other not in mistaken[:1]]
    return left


EASY = Dancer(8, 0.1, 0.25, spot_ms=(6_000, 10_000), look_alike_ms=600, cover_ms=(2_500, 5_000), wary=False)
MEDIUM = Dancer(6, 0.03, 0.08, spot_ms=(4_000, 7_500), look_alike_ms=450, cover_ms=(1_500, 3_000), wary=True)
HARD = Dancer(4, 0.005, 0.02, spot_ms=(2_200, 4_500), look_alike_ms=300, cover_ms=(900, 1_600), wary=True)
