"""Where a season's divisions no longer agree with the standings of the season before."""

from dataclasses import dataclass

from accounts.sorting import NameOrder
from leagues.models import Entry, Season
from leagues.standings import standings


@dataclass
class DueMove:
    entry: Entry
    division: int

    @property
    def key(self) -> str:
        return f"{self.entry.player_id}:{self.division}"


def earned_divisions(last: Season) -> dict[int, int]:
    """By player, after promotion and relegation."""
    return {row.player_id: row.division + row.moves for row in standings(last)}


def due_moves(season: Season) -> list[DueMove]:
    """Those who have earned another division since they were entered, and are not in it."""
    last = season.previous if season.divisions > 1 and not season.closed_at else None
    if last is None or not last.closed_at or last.divisions == 1:
        return []
    earned, moves = earned_divisions(last), []
    for entry in season.entries.active().select_related("player").order_by(NameOrder("player__name"), "pk"):
        if entry.player_id in earned:
            division = min(earned[entry.player_id], season.divisions)
            if division not in (entry.division, entry.earned_division):
                moves.append(DueMove(entry, division))
    return moves
