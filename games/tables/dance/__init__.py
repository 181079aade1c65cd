"""The table of Monkeys' Dance.

The bendable monkey is in no part, so no push can take it out of a player's hand: `draft` only says which
pose the server has.
"""

from games.rules.dance.view import DanceView
from games.tables.dance import board, call, scoring, seats
from games.tables.dance.words import describe, speak
from games.tables.scene import Scene

__all__ = ["describe", "parts", "speak"]


def parts(scene: Scene[DanceView]) -> dict[str, str]:
    return {
        **seats.parts(scene),
        **board.parts(scene),
        "call": call.part(scene),
        "scoring": scoring.part(scene),
    }
