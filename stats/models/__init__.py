from stats.models.figures import Ledger, RatingStep, TableTally, Tally
from stats.models.tokens import ClubToken
from stats.models.training import Slip, Workout

__all__ = ["ClubToken", "Ledger", "RatingStep", "Slip", "TableTally", "Tally", "Workout"]
