"""Seating several players who share one device."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from games import lobby
from games.catalogue import CATALOGUE
from games.live import hub, store
from games.live.play import play
from games.models import DevicePlayer, Match, Move
from games.models.matches import devices_of
from games.rules import variant_for
from games.rules.ending_on_time import ENDS_IN

MOST_SEATS = 8


class Sitter(NamedTuple):
    player: Player  # a new face is not saved until it sits down
    helped: bool = False


def sizes_of(game: str) -> list[int]:
    usual = CATALOGUE[game].usual_variant
    return [size for size in range(2, MOST_SEATS + 1) if variant_for(game, usual, size)]


@transaction.atomic
def open_for(party: Sequence[Sitter], device: str, **fields: Any) -> Match:
    """The first is its host. The keywords are those of `lobby.open_table`."""
    players = [sitter.player for sitter in party]
    _remember_new_faces(players, device)
    match = lobby.open_table(players[0], device=device, **fields)
    bring(match, players, device)
    for player, helped in party:
        if helped:
            lobby.set_help(match, player.pk, True)
    return match


@transaction.atomic
def start_with_bots(match: Match) -> None:
    for _seat in range(match.size - match.seats.count()):
        lobby.add_bot(match, "easy")
    lobby.start(match)


@transaction.atomic
def bring(match: Match, players: Sequence[Player], device: str) -> None:
    """All of them sit down, or none does."""
    _remember_new_faces(players, device)
    if match.seats.exclude(player__in=players).count() + len(players) > match.size:
        raise Refused(_("This table does not have enough free seats for all of you."))
    for player in players:
        lobby.join(match, player, device)
        seat_on_device(match, player, device)  # they may have sat there already, on their own


def seat_where_checked_in(match: Match) -> None:
    """Before a club's match starts: those who have checked in on a tablet play there."""
    check_ins = DevicePlayer.objects.working().filter(tablet__club=match.club_id, player__seats__match=match)
    if CATALOGUE[match.game].shares_a_device:
        for row in check_ins.select_related("player"):
            seat_on_device(match, row.player, row.device)


@transaction.atomic
def seat_on_device(match: Match, player: Player, device: str) -> None:
    """Puts this player's seat on this device. The caller has made sure that the player is there.

    The rules learn at the set-up who shares a device. So a running match in which that changes is dealt
    again, which is possible only until a person has moved.
    """
    match.refresh_from_db(from_queryset=Match.objects.select_for_update())
    seats = list(match.seats.all())
    seat = next((seat for seat in seats if seat.player_id == player.pk), None)
    if seat is None or match.status not in (Match.Status.OPEN, Match.Status.RUNNING):
        raise Refused(_("%(name)s has no seat at that table any more.") % {"name": player.translated_name})
    before, seat.device = devices_of(seats), device
    if devices_of(seats) and not CATALOGUE[match.game].shares_a_device:
        raise Refused(_("In this game, each player needs a device of their own."))
    seat.save(update_fields=["device"])
    if match.status == Match.Status.RUNNING and devices_of(seats) != before:
        if match.moves.filter(made_by=Move.By.PERSON).exists():
            message = _("This match is under way, so %(name)s needs another device.")
            raise Refused(message % {"name": player.translated_name})
        _deal_again(match)


def _deal_again(match: Match) -> None:
    before = store.load([match.pk])[match.pk]
    table = before.table
    match.moves.all().delete()
    match.seats.update(seen=0)
    Match.objects.filter(pk=match.pk).update(status=Match.Status.OPEN, move_count=0, last_move_at=0)
    lobby.start(match)
    if table.ends_at is not None:
        play(match.pk, None, {"type": ENDS_IN, "ms": max(0, table.ends_at - before.played_ms)})
    if table.stop == "adjourned":
        play(match.pk, None, {"type": "adjourn"})
    Player.objects.filter(seats__match=match).recheck_access()  # a socket learns its seats as it connects
    hub.announce(f"match.{match.pk}")


def _remember_new_faces(players: Sequence[Player], device: str) -> None:
    for player in players:
        if player.pk is None:
            player.save()
            player.on_devices.create(device=device)
