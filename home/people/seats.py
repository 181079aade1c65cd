"""What follows at the tables when someone is renamed, suspended or deleted."""

from contextlib import suppress

from accounts.models import Player, PlayerQuerySet
from clubs.members import Refused
from games import lobby
from games.listing import tables_of
from games.live import hub
from games.live.play import play
from games.models import Match, Seat
from games.rules.base import IllegalMove


def leave_tables(player: Player) -> None:
    """A waiting table frees the seat. At a running one, a stand-in takes over."""
    redraw_tables(player)
    for seat in Seat.objects.filter(player=player, match__in=tables_of(player)).select_related("match"):
        with suppress(Refused):  # it has started
            lobby.unseat(seat.match, player.pk)
        if seat.match.status == Match.Status.RUNNING:
            with suppress(IllegalMove):  # they had left it already
                play(seat.match_id, seat.match.seats.get(player=player).number, {"type": "leave"})


def tablemates(player: Player) -> PlayerQuerySet:
    return Player.objects.filter(seats__match__in=tables_of(player)).exclude(pk=player.pk)


def redraw_tables(player: Player) -> None:
    """A live table reads its names when a socket connects."""
    tablemates(player).recheck_access()
    hub.announce(*(f"table.{match.pk}" for match in tables_of(player)))
