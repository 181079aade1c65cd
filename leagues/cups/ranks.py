"""A cup ranks by how far each player got, and then by their place at that table."""

from bisect import bisect_left
from collections.abc import Sequence

from leagues.cups.bracket import Bracket
from leagues.planning.request import LARGEST_TABLE
from leagues.ranking import Standing

NOT_THERE = LARGEST_TABLE + 1  # as a place


def rank_by_bracket(rows: Sequence[Standing], bracket: Bracket) -> list[Standing]:
    """Whoever is still in has no rank yet, so a cup that is ended early has no champion."""
    reached: dict[int, tuple[int, int]] = {}  # lower is better; the place is 0 while they are still in
    for stage in bracket.stages:
        reached |= {spot.player.pk: (-stage.number, 0) for spot in stage.byes if spot.player}
        for table in stage.tables:
            for spot in table.spots:
                if spot.player:
                    place = spot.place or (NOT_THERE if table.is_decided or stage.is_past else 0)
                    reached[spot.player.pk] = (-stage.number, place)
    final = {spot.player.pk: spot.place for spot in bracket.stages[-1].tables[0].finishers if spot.player}
    merits = {row.player_id: reached.get(row.player_id, (0, NOT_THERE)) for row in rows}
    in_order = sorted(merits[row.player_id] for row in rows if not row.withdrawn)
    for row in rows:
        merit = merits[row.player_id]
        row.rank = 1 + bisect_left(in_order, merit) if merit[1] and not row.withdrawn else None
        row.final_place = final.get(row.player_id)
        row.too_few, row.head_to_head, row.level_with, row.separated_by = False, None, frozenset(), set()
    return sorted(rows, key=lambda row: (row.withdrawn, merits[row.player_id]))
