"""Champions and the all-time table. Like the standings they are derived, so a correction moves them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from accounts.models import Player
from leagues.models import Season
from leagues.points import total
from leagues.ranking import Standing


@dataclass
class Career:
    player: Player
    rank: int = 0
    titles: int = 0
    seasons: int = 0
    played: int = 0
    wins: int = 0
    points: Fraction = Fraction(0)

    @property
    def merit(self) -> tuple[int, Fraction, int]:
        return self.titles, self.points, self.wins


def leaders(rows: Sequence[Standing]) -> list[Standing]:
    """The champions, once the season is closed. Those who are level on everything share the title."""
    return [row for row in rows if row.division == 1 and row.rank == 1 and (row.played or row.final_place)]


def all_time(seasons: Sequence[Season], rows_of: Mapping[int, Sequence[Standing]]) -> list[Career]:
    """By titles, then all points ever earned, then wins."""
    careers: dict[int, Career] = {}
    # A rank in a closed season outlasts its player's deletion, here too.
    ranked = {
        row.player_id for season in seasons if season.closed_at for row in rows_of[season.pk] if row.rank
    }
    for season in seasons:
        champions = {row.player_id for row in leaders(rows_of[season.pk]) if season.closed_at}
        for row in rows_of[season.pk]:
            is_listed = row.player.kind != Player.Kind.DELETED or row.player_id in ranked
            if (row.scores or row.final_place) and is_listed:
                career = careers.setdefault(row.player_id, Career(row.player))
                career.titles += row.player_id in champions
                career.seasons += 1
                career.played += row.played
                career.wins += row.wins
                career.points += total(score.points for score in row.scores) + row.adjustment
    table = sorted(careers.values(), key=lambda career: career.merit, reverse=True)
    for index, career in enumerate(table):
        is_level = index and career.merit == table[index - 1].merit
        career.rank = table[index - 1].rank if is_level else index + 1
    return table
