from games.models.matches import Heartbeat, Match, Move, Seat
from games.models.results import Placing, Result, ResultChange

__all__ = ["Heartbeat", "Match", "Move", "Placing", "Result", "ResultChange", "Seat"]
