"""A player's history as the rows of a spreadsheet. docs/api.md lists the columns."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Result
from leagues.files.writing import Value
from stats.history.rows import Row, rows_of, with_placings

BATCH = 500  # keeps each query's list of ids within what SQLite takes
COLUMNS = [
    *("result", "date", "game", "variant", "club", "season", "where", "players", "place", "outcome"),
    *("score", "points", "rating_change", "rating", "not_rated_because", "opponents"),
]


def history_sheet(results: QuerySet[Result], viewer: Player | None, subject: Player) -> Iterator[list[Value]]:
    yield [*COLUMNS]
    remaining = with_placings(results).iterator(chunk_size=BATCH)
    while batch := list(islice(remaining, BATCH)):
        yield from map(_cells, rows_of(batch, viewer, subject))


def _cells(row: Row) -> list[Value]:
    assert row.own is not None
    result, placing, rating = row.result, row.own.placing, row.own.rating
    season, points = row.own.points[0] if row.own.points else (None, None)
    outcome = (
        "void" if result.void else "abandoned" if placing.abandoned else "won" if placing.won else "lost"
    )
    return [
        result.pk,
        result.played_on,
        result.game,
        result.variant,
        result.club.name if result.club else None,
        str(season) if season else None,
        "online" if result.online else "in-person",
        result.size,
        placing.place,
        outcome,
        placing.score,
        points,
        rating.change,
        rating.rating,
        rating.code,
        "; ".join(line.name for line in row.others),
    ]
