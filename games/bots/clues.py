"""All that one seat can know of the closed coconuts in Coco Crazy.

Each clue is about one coconut ("it is red", "it is not red", "it is a colour that has run out"). So six sets
of possible colours stand exactly for the arrangements, 720 at most, that agree with all that was shown.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import TypeVar

from games.rules.base import Event
from games.rules.coco.state import COLOURS, MONKEYS_PER_COLOUR, turned
from games.rules.coco.view import CocoView

T = TypeVar("T")

# For each space in the order of the hours, a bit for each colour that its coconut may hold.
Clues = Sequence[int]
NO_CLUES: Clues = (2 ** len(COLOURS) - 1,) * len(COLOURS)


def slot(hour: int) -> int:
    """The place of a space among the six, in the order of the hours."""
    return (hour - 1) // 2


def carried(by_slot: Sequence[T], event: Event) -> list[T]:
    """Notes about coconuts, moved along with them by a swap or a turn."""
    moved = list(by_slot)
    if event["type"] == "swap":
        a, b = slot(event["a"]), slot(event["b"])
        moved[a], moved[b] = by_slot[b], by_slot[a]
    elif event["type"] == "turn":
        for hour in event["hours"]:
            moved[slot(turned(hour))] = by_slot[slot(hour)]
    return moved


def run_out(view: CocoView) -> list[int]:
    return [c for c in COLOURS if sum(c in held for held in view.monkeys) == MONKEYS_PER_COLOUR]


def nameable(view: CocoView) -> list[int]:
    assert view.seat is not None
    return [colour for colour in COLOURS if colour != view.banned[view.seat]]


def winnable(view: CocoView) -> list[int]:
    """The colours with which a guess by the viewer could take a monkey now."""
    assert view.seat is not None
    useless = {*view.monkeys[view.seat], *run_out(view)}
    return [colour for colour in nameable(view) if colour not in useless]


def learn(clues: Clues, view: CocoView, events: Iterable[Event]) -> list[int]:
    """The clues after one move, given its events and the view that followed it."""
    known = list(clues)
    for event in events:
        known = carried(known, event)
        if event["type"] != "guess":
            continue
        place, colour = slot(event["hour"]), event["colour"]
        if event["took"]:
            known[place] = 1 << colour
        elif colour not in view.monkeys[event["seat"]] and colour not in run_out(view):
            known[place] &= ~(1 << colour)
    for inside in view.shown:
        colours = run_out(view) if inside.colour is None else [inside.colour]
        known[slot(inside.hour)] &= sum(1 << colour for colour in colours)
    return known


def odds(clues: Clues) -> tuple[tuple[int, ...], ...]:
    """How many of the possible arrangements have each colour in each space: `odds(clues)[slot][colour]`."""
    return _odds(tuple(clues))


def _bits(colours: Iterable[int]) -> int:
    return sum(colours_here << len(COLOURS) * place for place, colours_here in enumerate(colours))


_ARRANGEMENTS = [(_bits(1 << colour for colour in ring), ring) for ring in permutations(COLOURS)]


@lru_cache(maxsize=2048)
def _odds(clues: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    ruled_out = ~_bits(clues)
    possible = [ring for bits, ring in _ARRANGEMENTS if not bits & ruled_out]
    return tuple(tuple(map(space.count, COLOURS)) for space in zip(*possible, strict=True))
