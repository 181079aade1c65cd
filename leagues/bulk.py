"""`Insert` lives in `games.bulk`. Release 1.0.0 had it here."""

from games.bulk import Insert

__all__ = ["Insert"]
