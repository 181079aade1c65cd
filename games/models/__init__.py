from games.models.dances import DanceRoom, SavedDance
from games.models.devices import DevicePlayer
from games.models.matches import FormerLinks, Heartbeat, Match, Move, Removal, Seat
from games.models.results import Placing, Result, ResultChange

__all__ = [
    "DanceRoom",
    "DevicePlayer",
    "FormerLinks",
    "Heartbeat",
    "Match",
    "Move",
    "Placing",
    "Removal",
    "Result",
    "ResultChange",
    "SavedDance",
    "Seat",
]
