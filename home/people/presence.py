"""What follows at the tables and in the clubs when someone is renamed, suspended or deleted."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player, PlayerQuerySet
from accounts.names import fold_name
from accounts.players import check_name_is_free
from clubs.access import clubs_of
from clubs.members import Refused
from games import lobby
from games.listing import tables_of
from games.live import hub
from games.live.play import play
from games.models import Match, Seat
from games.rules.base import IllegalMove


def check_new_name(player: Player, name: str) -> None:
    """Nobody may come to look like another account, a fellow member, or someone at their table."""
    if fold_name(name) == fold_name(player.name):
        return
    if player.kind == Player.Kind.PERSON:
        check_name_is_free(name, own=player)
    members = Player.objects.filter(memberships__club__in=clubs_of(player), memberships__left_at=None)
    for others in (members.exclude(pk=player.pk), _tablemates(player)):
        if fold_name(name) in map(fold_name, others.values_list("name", flat=True)):
            raise ValidationError(_("Someone in the same club, or at the same table, has this name."))


def rename(player: Player, name: str) -> None:
    if name != player.name:
        player.name = name
        player.save(update_fields=["name"])
        _redraw_tables(player)


def leave_tables(player: Player) -> None:
    """A waiting table frees the seat. At a running one, a stand-in takes over."""
    _redraw_tables(player)
    for seat in Seat.objects.filter(player=player, match__in=tables_of(player)).select_related("match"):
        with suppress(Refused):  # it has started
            lobby.unseat(seat.match, player.pk)
        if seat.match.status == Match.Status.RUNNING:
            with suppress(IllegalMove):  # they had left it already
                play(seat.match_id, seat.match.seats.get(player=player).number, {"type": "leave"})


def _tablemates(player: Player) -> PlayerQuerySet:
    return Player.objects.filter(seats__match__in=tables_of(player)).exclude(pk=player.pk)


def _redraw_tables(player: Player) -> None:
    """A live table reads its names when a socket connects."""
    _tablemates(player).recheck_access()
    hub.announce(*(f"table.{match.pk}" for match in tables_of(player)))
