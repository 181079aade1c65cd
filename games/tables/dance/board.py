"""The square of cards, and the coconuts as a layer above them: a coconut that lands resends no card."""

from functools import lru_cache
from math import isqrt

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.rules.dance.deck import matching_card
from games.rules.dance.state import Grid
from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView
from games.tables.dance import pictures
from games.tables.parts import cached
from games.tables.scene import Scene


def parts(scene: Scene[DanceView]) -> dict[str, str]:
    view = scene.view
    lying = view.coconuts if view.phase == "search" else ()
    coconuts = tuple([(view.grid.index(coconut.card), coconut.seat) for coconut in lying])
    everything_open = not scene.live and scene.seat is None and not view.scoring
    return {
        "cards": _cards(view.grid, scene.can_act),
        "coconuts": _coconuts(coconuts, _owners(view) if everything_open else (), side_of(view)),
    }


def side_of(view: DanceView) -> int:
    return isqrt(len(view.grid))


def _owners(view: DanceView) -> tuple[tuple[int, int], ...]:
    cards = [card for card in view.grid if card is not None]
    matched = (pose and matching_card(pose, cards, VARIANTS[view.variant].tolerance) for pose in view.poses)
    return tuple((view.grid.index(card), seat) for seat, card in enumerate(matched) if isinstance(card, int))


@cached(512)
def _cards(grid: Grid, can_act: bool) -> str:
    return mark_safe(f'<div id="cards">{"".join(_card(card, can_act) for card in grid)}</div>')


@cached()
def _card(card: int | None, can_act: bool) -> str:
    if card is None:
        return '<div class="gap"></div>'
    label = _("Card %(number)s") % {"number": card + 1}
    if can_act:
        html = '<button id="card-{0}" data-card="{0}" aria-label="{1}">{2}</button>'
    else:
        html = '<div role="img" data-card="{0}" aria-label="{1}">{2}<small>{3}</small></div>'
    return format_html(html, card, label, pictures.card(card), card + 1)


def _spot(place: int, side: int) -> str:
    return f"row-{place // side} column-{place % side}"


@lru_cache(maxsize=64)
def _coconuts(coconuts: tuple[tuple[int, int], ...], owners: tuple[tuple[int, int], ...], side: int) -> str:
    """The first two are pairs of a place on the table and a seat."""
    piles: dict[int, str] = {}
    for place, seat in coconuts:
        piles[place] = piles.get(place, "") + f'<i data-nut="{place} {seat}">{pictures.coconut(seat)}</i>'
    html = "".join(
        f'<div class="owner {_spot(place, side)}">{pictures.hiding(seat)}</div>' for place, seat in owners
    )
    html += "".join(f'<div class="pile {_spot(place, side)}">{pile}</div>' for place, pile in piles.items())
    return mark_safe(f'<div id="coconuts">{html}</div>')
