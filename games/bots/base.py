import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from games.rules.base import Event, Move


class Bot(Protocol):
    """A player that is given one seat's views and the public events, and never the state.

    Its memory is plain JSON (None at first), since it is stored with the match after each move.
    """

    def observe(self, memory: Any, view: Any, events: Sequence[Event], luck: random.Random) -> Any:
        """The memory after a move by anyone. `view` is from after that move."""

    def decide(self, memory: Any, view: Any, luck: random.Random) -> tuple[int, Move]:
        """How many milliseconds it thinks, and its move. Called only when the seat is asked to act."""


class Ladder(NamedTuple):
    rungs: tuple[Bot, ...]  # eight, the weakest first
    # The rung that a level plays most like, so that a record against it counts.
    # Not for `easy`, which teaches and fills tables.
    like_rung: Mapping[str, int]
