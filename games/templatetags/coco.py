"""The pieces of Coco Crazy, for templates that are no table."""

from django import template

from games.tables.coco import COLOURS, Colour
from games.tables.parts import render

register = template.Library()


@register.filter
def coco_colour(number: int) -> Colour:
    return COLOURS[number]


@register.simple_tag
def coco_ring() -> str:
    return render("games/coco/ring.html", hours=range(2, 13, 2), can_act=True)


@register.simple_tag
def coco_inside(hour: int, colour: int) -> str:
    return render("games/coco/inside.html", opened=[(hour, COLOURS[colour])])
