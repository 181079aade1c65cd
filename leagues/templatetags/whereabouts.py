from typing import Any

from django import template

from accounts.models import Player
from leagues.models import Attendance
from leagues.whereabouts import due_of

register = template.Library()


@register.simple_tag
def whereabouts(player: Player | None, ahead: list[Attendance]) -> dict[str, Any]:
    """Before an evening there is only its club, whose news says when it begins."""
    due = due_of(player) if player else None
    clubs = (each.round.season.league.club_id for each in ahead if each.round.season.has_stations)
    return {"due": due, "club_id": due.club_id if due else next(clubs, None)}
