"""The three kinds of chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.dates import written
from accounts.languages import with_decimal_mark
from stats import rates
from stats.charts.drawing import (
    LINE_CSS,
    MOST_SERIES,
    WIDTH,
    Ticks,
    as_image,
    new_plot,
    round_steps,
    xy_picture,
)
from stats.rates import Rate

HEIGHT = 220
LONGEST_LABEL = 21  # the longest name of a variant
MOST_POINTS = 50
MOST_DOTS = 24  # a fuller chart is clearer without them

RATE_CSS = """
.axis.y .guides path { display: none }
.serie-0.series .line { stroke-width: 14; opacity: 0.35 }
.serie-1.series .line { stroke-width: 3 }
.serie-2.series .line { stroke: var(--ink); stroke-width: 10; stroke-linecap: round }
"""


@dataclass(frozen=True)
class Chart:
    title: str
    empty: str  # said in place of a chart with nothing in it
    image: str = ""
    height: int = HEIGHT
    width: int = WIDTH
    legend: Sequence[tuple[str, str]] = ()  # the CSS class of a mark, and what the mark means
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = field(default_factory=list)
    note: str = ""

    @cached_property
    def table_body(self) -> SafeString:
        """Not in the template, whose loops would take a fifth of a page's time."""
        row = '<tr><th scope="row">{}</th>' + "<td>{}</td>" * (len(self.columns) - 1) + "</tr>"
        return format_html_join("", row, self.rows)


def rate_chart(
    title: str, bars: Sequence[tuple[str, Rate]], x_name: str, empty: str, note: str = ""
) -> Chart:
    """One row for each win rate, with its interval and the rate of luck."""
    if not bars:
        return Chart(title, empty)
    height = 40 + 28 * len(bars)
    placed = [(len(bars) - index, str(label), rate) for index, (label, rate) in enumerate(bars)]
    marks = (
        [((rate.low, y), (rate.high, y)) for y, _label, rate in placed],
        [((rate.luck, y - 0.38), (rate.luck, y + 0.38)) for y, _label, rate in placed],
        [((rate.share, y), (rate.share, y + 0.001)) for y, _label, rate in placed],  # quicker than dots
    )
    image = xy_picture(
        height,
        tuple((share, rates.percent(share)) for share in (0, 0.5, 1)),
        tuple((y, Truncator(label).chars(LONGEST_LABEL)) for y, label, _rate in placed),
        RATE_CSS,
        tuple(
            (tuple(point for stroke in each for point in (*stroke, (None, None))), False) for each in marks
        ),
        xrange=(-0.03, 1),
        range=(0.5, len(bars) + 0.5),
        show_x_guides=True,
    )
    return Chart(
        title,
        empty,
        image,
        height,
        legend=[("dot", _("win rate")), ("interval", _("likely range")), ("luck", _("luck alone"))],
        columns=[x_name, _("Wins"), _("Matches"), _("Win rate"), _("95% interval"), _("Luck")],
        rows=[
            [str(label), str(r.wins), str(r.matches), r.share_text, r.interval_text, r.luck_text]
            for label, r in bars
        ],
        note=note,
    )


def line_chart(
    title: str,
    series: Mapping[str, Sequence[tuple[Any, Any]]] | Sequence[tuple[str, Sequence[tuple[Any, Any]]]],
    x_name: str,
    y_name: str,
    empty: str,
    percent: bool = False,
    note: str = "",
    from_zero: bool = False,
) -> Chart:
    """Each x is a whole number or a date, and comes once in a series. Names that may repeat come as pairs."""
    pairs = series.items() if isinstance(series, Mapping) else series
    lines = [(str(name), dict(points)) for name, points in pairs if points][:MOST_SERIES]
    if not lines:
        return Chart(title, empty)
    xs = sorted({x for _name, points in lines for x in points})
    ys = [float(y) for _name, points in lines for y in points.values()]
    y_ticks = _value_ticks(0 if percent or from_zero else min(ys), 1 if percent else max(ys), percent)
    first, last = _position(xs[0]), _position(xs[-1])
    room = (last - first) * 0.04 or 1
    drawn = [tuple((_position(x), float(y)) for x, y in sorted(points.items())) for _name, points in lines]
    image = xy_picture(
        HEIGHT,
        tuple(_x_ticks(xs)),
        tuple(y_ticks),
        LINE_CSS,
        tuple((points, len(ys) <= MOST_DOTS or len(points) == 1) for points in drawn),
        xrange=(first - room, last + room),
        range=(y_ticks[0][0], y_ticks[-1][0]),
        x_title=None if isinstance(xs[0], date) else str(x_name),
        dots_size=3.5,
    )
    names = [name for name, _points in lines]
    return Chart(
        title,
        empty,
        image,
        legend=[(f"line line-{index}", name) for index, name in enumerate(names)],
        columns=[x_name, *(names if len(lines) > 1 else [y_name])],
        rows=[[_text(x), *(_text(points.get(x), percent) for _name, points in lines)] for x in xs],
        note=note,
    )


def bar_chart(
    title: str,
    bars: Sequence[tuple[str, float]],
    x_name: str,
    y_name: str,
    empty: str,
    percent: bool = False,
    note: str = "",
) -> Chart:
    """Upright bars. Where their labels would run into each other, only some are written."""
    if not bars:
        return Chart(title, empty)
    labels = [str(label) for label, _value in bars]
    every = ceil(len(bars) * (max(map(len, labels)) + 2) / 34)
    y_ticks = _value_ticks(0, 1 if percent else max(value for _label, value in bars), percent)
    plot = new_plot(
        "Histogram",
        HEIGHT,
        list(enumerate(labels))[::every],
        y_ticks,
        range=(0, y_ticks[-1][0]),
        x_title=str(x_name),
    )
    drawn = [(float(value), index - 0.44, index + 0.44) for index, (_label, value) in enumerate(bars)]
    spare = max(0, 4 - len(bars)) / 2  # a bar of no height widens the axis, or a lone one would fill it
    plot.add("", [*drawn, (0, -0.5 - spare, len(bars) - 0.5 + spare)])
    return Chart(
        title,
        empty,
        as_image(plot),
        legend=[("block", y_name)],
        columns=[x_name, y_name],
        rows=[[str(label), _text(value, percent)] for label, value in bars],
        note=note,
    )


def thinned(xs: Sequence[Any]) -> Sequence[Any]:
    """As many as a phone can show, evenly spread, with the first and the last."""
    if len(xs) <= MOST_POINTS:
        return xs
    return [xs[round(index * (len(xs) - 1) / (MOST_POINTS - 1))] for index in range(MOST_POINTS)]


def _position(x: date | int) -> int:
    return x.toordinal() if isinstance(x, date) else x


def _x_ticks(xs: Sequence[Any]) -> Ticks:
    first, last = _position(xs[0]), _position(xs[-1])
    if not isinstance(xs[0], date):
        return [(x, _text(x)) for x in round_steps(first, last, most=7) if first <= x <= last]
    days = sorted({first + round((last - first) * share) for share in (0, 0.47, 0.94)})
    style = "day" if last - first < 300 else "month"
    return [(day, written(date.fromordinal(day), style)) for day in days]


def _value_ticks(low: float, high: float, percent: bool) -> Ticks:
    return [
        (step, _text(step, percent)) for step in round_steps(low, high, least_step=0.01 if percent else 1)
    ]


def _text(value: date | float | Fraction | None, percent: bool = False) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return written(value, "date")
    if percent:
        return rates.percent(float(value))
    return with_decimal_mark(f"{float(value):.2f}".rstrip("0").rstrip("."))
