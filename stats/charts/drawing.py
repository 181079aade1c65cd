"""Has pygal draw a picture that is readable on a phone, in both themes."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, log10
from typing import Any

WIDTH = 320  # so that on the narrowest phone a unit is about a pixel
FONT_SIZE = 13
PICTURES_KEPT = 128  # of about 10 kB each

# static/css/stats.css has the same colours, for the legends.
LIGHT = ["#1d7f45", "#c2410c", "#1450c8", "#9333a8", "#8a6200", "#33200f"]
DARK = ["#8fe0a8", "#ffab70", "#8fc0ff", "#e5a8f5", "#ffd23f", "#f6eed8"]
DASHES = ["none", "7 4", "2 4", "12 4", "8 4 2 4", "4 7"]  # colour alone must not tell lines apart
MOST_SERIES = len(LIGHT)

Point = tuple[float, float]
Ticks = Sequence[tuple[float, str]]
Line = tuple[tuple[Point | tuple[None, None], ...], bool]  # its points, with gaps, and whether they have dots


def _theme(ground: str, ink: str, line: str, colours: list[str]) -> str:
    series = "".join(f".color-{index} {{ color: {colour} }}" for index, colour in enumerate(colours))
    return f"svg {{ --ground: {ground}; --ink: {ink}; --line: {line} }} {series}"


# The picture brings its own ground, so it is readable even where it and the page disagree on the theme.
CSS = f"""
{_theme("#fffdf7", "#33200f", "#dcc9a0", LIGHT)}
@media (prefers-color-scheme: dark) {{ {_theme("#1a2f26", "#f6eed8", "#365444", DARK)} }}
.background {{ fill: none }}
.graph > .background {{ fill: var(--ground) }}
text {{ fill: var(--ink); font: {FONT_SIZE}px system-ui, sans-serif !important }}
.title, .axis.x text {{ text-anchor: middle }}
.axis.y text {{ text-anchor: end }}
.axis path {{ stroke: var(--line) }}
.series .line {{ fill: none; stroke: currentColor; stroke-width: 2.5; stroke-linejoin: round }}
.series .dot, .series .rect {{ fill: currentColor }}
"""
LINE_CSS = "".join(
    f".serie-{index} .line {{ stroke-dasharray: {dash} }}" for index, dash in enumerate(DASHES)
)


def new_plot(kind: str, height: int, x_ticks: Ticks, y_ticks: Ticks, css: str = "", **options: Any) -> Any:
    # 6 MB that a process which draws nothing is spared.
    import pygal
    from pygal.style import Style

    plot = getattr(pygal, kind)(
        width=WIDTH,
        height=height,
        margin=8,
        margin_right=22,
        spacing=8,
        css=[f"inline:{CSS}{css}"],
        js=[],
        style=Style(label_font_size=FONT_SIZE, major_label_font_size=FONT_SIZE, title_font_size=FONT_SIZE),
        no_prefix=True,
        show_legend=False,
        truncate_label=-1,
        **options,
    )
    plot.x_labels = [{"value": value, "label": plain(label)} for value, label in x_ticks]
    plot.y_labels = [{"value": value, "label": plain(label)} for value, label in y_ticks]
    return plot


def as_image(plot: Any) -> str:
    """A data: address. The picture then needs no route or access check, and always agrees with its table."""
    svg = plot.render(is_unicode=True)
    # Tooltips and scripts cannot work in an image, and are most of the bytes.
    # The title is only the library's name.
    svg = re.sub(
        r"<title>Pygal</title>|<desc.*?</desc>|<script.*?</script>|<!--.*?-->", "", svg, flags=re.DOTALL
    )
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


@lru_cache(maxsize=PICTURES_KEPT)
def xy_picture(
    height: int, x_ticks: Ticks, y_ticks: Ticks, css: str, lines: tuple[Line, ...], **options: Any
) -> str:
    """Drawing is a quarter of a page's time. Every figure and word is an argument, so none can be stale."""
    plot = new_plot("XY", height, x_ticks, y_ticks, css, **options)
    for points, show_dots in lines:
        plot.add("", list(points), show_dots=show_dots, allow_interruptions=True)
    return as_image(plot)


def plain(label: str) -> str:
    """Without the characters that XML cannot hold."""
    return "".join(character for character in str(label) if character.isprintable()) or " "


def round_steps(low: float, high: float, most: int = 5, least_step: float = 1) -> list[float]:
    """Round numbers that reach from `low` or below to `high` or above."""
    rough = max((high - low) / most, least_step)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough - 1e-12)
    first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
    return [round(index * step, 9) for index in range(first, max(last, first + 1) + 1)]
