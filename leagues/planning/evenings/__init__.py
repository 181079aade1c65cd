"""The planner of evenings: who plays what at which station, sitting by sitting. See docs/planner.md."""

from leagues.planning.evenings.planner import plan_sittings
from leagues.planning.evenings.request import ANY_GAME, EveningsRequest, Sitting, Slot, Station, Table

__all__ = ["ANY_GAME", "EveningsRequest", "Sitting", "Slot", "Station", "Table", "plan_sittings"]
