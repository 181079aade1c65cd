"""The season planner: who sits with whom, round by round. Plain Python; see docs/planner.md."""

from leagues.planning.background import plan_in_subprocess
from leagues.planning.mixer import plan_mixer
from leagues.planning.quality import Quality, quality
from leagues.planning.request import MAX_PLAYERS, MAX_ROUNDS, PlanError, Request, Round
from leagues.planning.swiss import plan_swiss_round
from leagues.planning.tables import table_sizes

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "PlanError",
    "Quality",
    "Request",
    "Round",
    "plan_in_subprocess",
    "plan_mixer",
    "plan_swiss_round",
    "quality",
    "table_sizes",
]
