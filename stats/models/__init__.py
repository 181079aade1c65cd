from stats.models.figures import Ledger, RatingStep, TableTally, Tally

__all__ = ["Ledger", "RatingStep", "TableTally", "Tally"]
