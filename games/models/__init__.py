from games.models.dances import DanceRoom, SavedDance
from games.models.matches import Heartbeat, Match, Move, Seat
from games.models.results import Placing, Result, ResultChange

__all__ = [
    "DanceRoom",
    "Heartbeat",
    "Match",
    "Move",
    "Placing",
    "Result",
    "ResultChange",
    "SavedDance",
    "Seat",
]
