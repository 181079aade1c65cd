"""Results as a viewer is shown them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from accounts.models import Player
from games.models import Placing, Result
from stats.history.naming import Names


@dataclass
class Line:
    """One player's part in a result."""

    placing: Placing
    name: str


@dataclass
class Row:
    result: Result
    lines: list[Line]
    own: Line | None  # that of the player whose history this is

    @property
    def others(self) -> list[Line]:
        return [line for line in self.lines if line is not self.own]


def with_placings(results: QuerySet[Result]) -> QuerySet[Result]:
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    return results.select_related("club").prefetch_related(placings)


def rows_of(results: Sequence[Result], viewer: Player | None, subject: Player | None) -> list[Row]:
    names = Names.for_viewer(viewer, (p.player for result in results for p in result.placings.all()))
    rows = []
    for result in results:
        lines = [Line(placing, names.of(placing.player)) for placing in result.placings.all()]
        own = next((line for line in lines if line.placing.player == subject), None)
        rows.append(Row(result, lines, own))
    return rows
