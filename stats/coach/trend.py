"""One figure across a player's recent matches, as columns."""

from collections.abc import Sequence
from typing import Any

from games.models import Seat

WIDTH, HEIGHT = 300, 90
WIDEST_COLUMN = 40


def trend(seats: Sequence[Seat], values: Sequence[float | None], top: float | None = None) -> dict[str, Any]:
    """For templates/stats/coach/trend.html. A match without the figure is left out."""
    points = [(seat, value) for seat, value in zip(seats, values, strict=True) if value is not None]
    if not points:
        return {}
    top = top or int(max(value for _, value in points)) + 1
    step = min(WIDEST_COLUMN, WIDTH // len(points))
    columns = []
    for index, (seat, value) in enumerate(points):
        # A stub for zero, so that the match is seen to be there.
        height = max(2, round(HEIGHT * value / top))
        box = {"x": index * step + 2, "y": HEIGHT - height, "width": step - 3, "height": height}
        columns.append({"match": seat.match, "value": value, **box})
    return {"columns": columns, "top": top}
