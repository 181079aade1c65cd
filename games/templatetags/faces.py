from collections.abc import Iterable
from typing import Any

from django import template

from games.faces import faces_of

register = template.Library()


@register.filter
def with_faces(seats: Iterable[Any]) -> list[tuple[Any, str]]:
    """`{% for seat, face in seats|with_faces %}` gives the faces that the table itself shows."""
    seats = list(seats)
    return list(zip(seats, faces_of([seat.player for seat in seats]), strict=True))
