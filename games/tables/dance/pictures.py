"""Whole <svg> elements. They are decoration: the words belong beside them."""

from functools import cache, lru_cache

from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from accounts.templatetags.art import sprite
from games.rules.dance.deck import REST, Pose, errors
from games.tables import monkey

OFF_COLOUR = "#c1121f"
_BLANK_CARD = '<rect x="-99" y="-99" width="198" height="198" rx="22" fill="#fff3d6" stroke="#b99a62"/>'


@cache
def _parts() -> str:
    return static(monkey.PARTS)


@cache
def _cards() -> str:
    return static("art/cards.svg")


def _svg(body: str) -> SafeString:
    return mark_safe(f'<svg class="monkey" viewBox="{monkey.VIEW_BOX}" aria-hidden="true">{body}</svg>')


def card(number: int) -> SafeString:
    return sprite("cards", f"card-{number}", "pose-card")


def coconut(seat: int) -> SafeString:
    return sprite("cards", f"coconut-{seat}", "nut")


def toy(seat: int, pose: Pose = REST, face: str = "smile", crowned: bool = False) -> SafeString:
    return _svg(monkey.toy(pose, seat, _parts(), face, crowned))


def hiding(seat: int, singing: bool = False) -> SafeString:
    return _svg(monkey.hiding(seat, _parts(), singing))


@lru_cache(maxsize=16)  # it has no words, so the languages at a table share it
def over_card(seat: int, pose: Pose, number: int, tolerance: int) -> SafeString:
    """A monkey laid over a card, with a cross on each joint that is too far from the card's."""
    off = [segment for segment, error in enumerate(errors(pose, number)) if error > tolerance]
    under = f'<use href="{_cards()}#card-{number}" x="-100" y="-100" opacity=".8"/>'
    glow = "".join(
        f'<path d="{monkey.limb_path(pose, limb)}" fill="none" stroke="#ffb3a7" stroke-width="30" '
        'stroke-linecap="round"/>'
        for limb in sorted({segment // 2 for segment in off})
    )
    crosses = "".join(_cross(*monkey.joints(pose, segment // 2)[1 + segment % 2]) for segment in off)
    return _svg(
        _BLANK_CARD + glow + under + monkey.toy(pose, seat, _parts(), "oops" if off else "grin") + crosses
    )


def _cross(x: float, y: float) -> str:
    return (
        f'<g class="off" transform="translate({x:.0f} {y:.0f})" stroke="#fff" stroke-width="3">'
        f'<circle r="11" fill="{OFF_COLOUR}"/><path d="M-5-5 5 5M5-5-5 5"/></g>'
    )
