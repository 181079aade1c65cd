from collections.abc import Sequence

from django.utils.translation import gettext as _

from stats.charts.kinds import Chart, line_chart


def trend(title: str, name: str, values: Sequence[float | None], note: str, percent: bool = False) -> Chart:
    """One figure across recent matches, the oldest as 1. A match without the figure is left out."""
    scale = 100 if percent else 1
    points = [(number, value / scale) for number, value in enumerate(values, 1) if value is not None]
    empty = _("These matches have not given this figure yet. Play another!")
    return line_chart(title, {name: points}, _("Match"), name, empty, percent=percent, note=note)
