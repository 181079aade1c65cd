"""Lists of tables, for the lobbies and the front page."""

from django.db.models import QuerySet

from accounts.models import Player
from clubs.models import Club
from games.access import held_on
from games.models import Match, Seat

LONGEST_LIST = 60


def _going() -> QuerySet[Match]:
    going = Match.objects.filter(status__in=[Match.Status.OPEN, Match.Status.RUNNING])
    return going.prefetch_related("seats__player").order_by("status", "-pk")


def listed_tables(club: Club | None = None) -> QuerySet[Match]:
    """Open tables first, then those that can be watched. Show them with games/lobby/table_row.html."""
    return _going().filter(listed=True, club=club)[:LONGEST_LIST]


def tables_of(player: Player | None, device: str = "") -> QuerySet[Match]:
    """With a device, also the tables at which its players sit on it."""
    if not device:
        return _going().filter(seats__player=player) if player else Match.objects.none()
    here = Seat.objects.filter(held_on(device))
    own = Seat.objects.filter(player=player) if player else Seat.objects.none()
    return _going().filter(pk__in=(here | own).values("match"))
