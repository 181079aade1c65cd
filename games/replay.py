"""Plays a stored match again from its set-up and its moves."""

from collections.abc import Iterator
from typing import Any

from games.models import Match, Move
from games.rules import table as tables
from games.rules.chance import StoredChance
from games.rules.table import Table


def first_table(match: Match) -> Table[Any]:
    return match.set_up(list(match.seats.select_related("player")), StoredChance(match.setup_chance))


def replay(match: Match) -> Iterator[tuple[Move, Table[Any]]]:
    """Each move with the table after it. Tables hold every secret: show those of finished matches only."""
    table = first_table(match)
    for move in match.moves.all():
        table = tables.apply(
            match.rules, table, move.seat, move.move, StoredChance(move.chance), move.at
        ).state
        yield move, table
