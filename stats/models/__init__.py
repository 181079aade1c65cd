from stats.models.figures import Ledger, RatingStep, TableTally, Tally
from stats.models.tokens import ClubToken

__all__ = ["ClubToken", "Ledger", "RatingStep", "TableTally", "Tally"]
