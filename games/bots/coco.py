"""Bots for Coco Crazy."""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypedDict, TypeVar

from games.bots.clues import NO_CLUES, carried, learn, nameable, odds, slot, winnable
from games.rules.base import Event, Move
from games.rules.coco.state import COLOURS
from games.rules.coco.view import CocoView

T = TypeVar("T")

THINK_MS = (600, 1_200)


class Easy:
    """Remembers nothing. The other levels replace its choices."""

    def observe(self, memory: Any, view: CocoView, events: Sequence[Event], luck: random.Random) -> Any:
        return None

    def decide(self, memory: Any, view: CocoView, luck: random.Random) -> tuple[int, Move]:
        assert view.seat is not None
        asked, think_ms = view.asked[view.seat], luck.randint(*THINK_MS)
        if asked == "look":
            return think_ms, {"type": "look", "hour": self.look(memory, view, luck)}
        if asked == "swap":
            a, b = self.swap(memory, view, luck)
            return think_ms, {"type": "swap", "a": a, "b": b}
        # A guess shows the coconut too, so it is never a worse use of a joker than a look.
        if asked in ("guess", "joker"):
            hour, colour = self.guess(memory, view, luck)
            return think_ms, {"type": "guess", "hour": hour, "colour": colour}
        return think_ms, {"type": asked}

    def look(self, memory: Any, view: CocoView, luck: random.Random) -> int:
        return luck.choice(view.hours)

    def swap(self, memory: Any, view: CocoView, luck: random.Random) -> Sequence[int]:
        return luck.sample(view.hours, 2)

    def guess(self, memory: Any, view: CocoView, luck: random.Random) -> tuple[int, int]:
        assert view.seat is not None
        allowed = nameable(view)
        lacking = [colour for colour in allowed if colour not in view.monkeys[view.seat]]
        return luck.choice(view.hours), luck.choice(lacking or allowed)


Facts = list[list[int]]  # [slot, colour], the oldest first


class Medium(Easy):
    """Holds a few facts as a child does, and goes on believing them when it has missed a swap."""

    FACTS = 3
    MISSES = {"swap": 0.3, "turn": 0.15}

    def observe(
        self, memory: Facts | None, view: CocoView, events: Sequence[Event], luck: random.Random
    ) -> Facts:
        facts = memory or []
        for event in events:
            if event["type"] in self.MISSES and luck.random() >= self.MISSES[event["type"]]:
                came_from = carried(range(len(view.hours)), event)
                facts = [[came_from.index(place), colour] for place, colour in facts]
            elif event["type"] == "guess" and event["took"]:
                facts = self._noted(facts, view, event["hour"], event["colour"])
        for inside in view.shown:
            facts = self._noted(facts, view, inside.hour, inside.colour)
        return facts

    def _noted(self, facts: Facts, view: CocoView, hour: int, colour: int | None) -> Facts:
        assert view.seat is not None
        facts = [fact for fact in facts if fact[0] != slot(hour) and fact[1] != colour]
        if colour is None or colour in view.monkeys[view.seat]:
            return facts
        return [*facts, [slot(hour), colour]][-self.FACTS :]

    def look(self, memory: Facts, view: CocoView, luck: random.Random) -> int:
        known = [place for place, _ in memory]
        return luck.choice([hour for hour in view.hours if slot(hour) not in known])

    def guess(self, memory: Facts, view: CocoView, luck: random.Random) -> tuple[int, int]:
        wanted = winnable(view)
        for place, colour in reversed(memory):
            if colour in wanted:
                return view.hours[place], colour
        return self.look(memory, view, luck), luck.choice(wanted or nameable(view))


class Notes(TypedDict):
    clues: list[int]
    seen_by: list[int]  # for each coconut, a bit for each seat that has learnt what it holds


class Hard(Easy):
    """Forgets nothing, and learns from the others' guesses."""

    def observe(
        self, memory: Notes | None, view: CocoView, events: Sequence[Event], luck: random.Random
    ) -> Notes:
        seen_by = memory["seen_by"] if memory else [0] * len(view.hours)
        for event in events:
            seen_by = carried(seen_by, event)
            if event["type"] in ("look", "guess"):
                everyone = 2 ** len(view.monkeys) - 1
                seen_by[slot(event["hour"])] |= everyone if event.get("took") else 1 << event["seat"]
        return {"clues": learn(memory["clues"] if memory else NO_CLUES, view, events), "seen_by": seen_by}

    def look(self, memory: Notes, view: CocoView, luck: random.Random) -> int:
        ways = odds(memory["clues"])
        return _best_first(view.hours, lambda hour: -max(ways[slot(hour)]), luck)[0]

    def swap(self, memory: Notes, view: CocoView, luck: random.Random) -> Sequence[int]:
        """Moves the coconuts that the leading rival has seen and most likely still needs."""
        rivals = [seat for seat in range(len(view.monkeys)) if seat != view.seat]
        leader = _best_first(rivals, lambda seat: len(view.monkeys[seat]), luck)[0]
        ways, needed = odds(memory["clues"]), [c for c in COLOURS if c not in view.monkeys[leader]]

        def worth_to_leader(hour: int) -> tuple[int, int]:
            need = sum(ways[slot(hour)][colour] for colour in needed)
            return need * (memory["seen_by"][slot(hour)] >> leader & 1), need

        return _best_first(view.hours, worth_to_leader, luck)[:2]

    def guess(self, memory: Notes, view: CocoView, luck: random.Random) -> tuple[int, int]:
        ways, wanted = odds(memory["clues"]), winnable(view)
        if not wanted:
            return self.look(memory, view, luck), luck.choice(nameable(view))
        guesses = [(hour, colour) for hour in view.hours for colour in wanted]
        return _best_first(guesses, lambda guess: ways[slot(guess[0])][guess[1]], luck)[0]


def _best_first(options: Sequence[T], worth: Callable[[T], Any], luck: random.Random) -> list[T]:
    """Equal options come in random order, so that a bot has no habit to read."""
    return sorted(luck.sample(options, len(options)), key=worth, reverse=True)
