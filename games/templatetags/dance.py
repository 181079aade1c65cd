"""The pictures of Monkeys' Dance, for templates."""

import json

from django import template
from django.utils.html import json_script

from games.rules.dance.deck import CARDS
from games.rules.dance.variants import VARIANTS
from games.tables.dance import pictures, seats
from games.tables.dance.words import SEGMENTS

register = template.Library()

register.simple_tag(pictures.card, name="dance_card")
register.simple_tag(pictures.coconut, name="dance_coconut")
register.simple_tag(pictures.toy, name="dance_monkey")
register.simple_tag(pictures.hiding, name="dance_hiding")
register.simple_tag(pictures.over_card, name="dance_over_card")
register.simple_tag(seats.seating, name="dance_seating")


@register.filter
def as_pose(angles: list[int]) -> tuple[int, ...]:
    return tuple(angles)


@register.filter
def pose_of(card: int) -> tuple[int, ...]:
    return CARDS[card]


@register.simple_tag
def deck_poses() -> str:
    """For the scripts that compare a monkey with a card."""
    return json_script(CARDS, "deck-poses")


@register.simple_tag
def limb_shapes() -> str:
    """For each limb, the five shapes that it has on the cards."""
    return json.dumps([sorted({card[joint : joint + 2] for card in CARDS}) for joint in range(0, 8, 2)])


@register.simple_tag
def segment_names() -> tuple[object, ...]:
    return SEGMENTS


@register.simple_tag(takes_context=True)
def seat_part(context: template.Context, name: str, seat: int) -> str:
    return str(context["parts"][f"{name}-{seat}"])


@register.simple_tag
def tolerance_of(variant: str) -> int:
    return VARIANTS[variant].tolerance
