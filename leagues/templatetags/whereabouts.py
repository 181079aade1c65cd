from django import template

from accounts.models import Player
from leagues import whereabouts

register = template.Library()


@register.simple_tag
def due_of(player: Player | None) -> whereabouts.Due | None:
    return whereabouts.due_of(player) if player else None
