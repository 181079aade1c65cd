"""A league's sitting has an end. From then on, a match stops with the turn or round that is being played."""

from typing import Protocol, TypeVar, runtime_checkable

S = TypeVar("S")

ENDS_IN = "ends-in"  # the organiser's move: {"type": "ends-in", "ms": 120000}. A later one replaces it.


@runtime_checkable
class HasTurns(Protocol[S]):
    """Rules that can play out a turn. Any others stop after their next move."""

    def in_last_turn(self, state: S) -> S: ...
