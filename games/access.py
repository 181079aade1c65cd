"""Who may sit at, watch and steer a table."""

from collections.abc import Sequence

from django.db.models import F, Q

from accounts.models import Player
from clubs.access import is_member
from games.devices import on_device
from games.models import Match, Seat


def table_at(field: str, value: str) -> Match | None:
    """By its "key" or "watch_key", or by one that it had. The caller checks which."""
    now, formerly = {field: value}, {f"former_links__{field}": value}
    return Match.objects.filter(**now).first() or Match.objects.filter(**formerly).first()


def seat_of(match: Match, player: Player | None) -> int | None:
    if player is None:
        return None
    return match.seats.filter(player=player).values_list("number", flat=True).first()


def held_on(device: str) -> Q:
    """The seats that a device plays without a log-in.

    A family's face plays only where it sat down on this device. A child's pictures open any seat of theirs
    in the club, so that a match can go on at another tablet. Without a card there are no pictures, and so
    only the seat that a station gave them.
    """
    here = on_device(device)
    by_pictures = here.filter(player__card__club=F("tablet__club"))
    in_the_club = Q(player__in=by_pictures.values("player"), match__club__in=here.values("tablet__club"))
    return Q(device=device, player__in=here.values("player")) | in_the_club


def seats_held(match: Match, viewer: Player | None, device: str) -> list[Seat]:
    """All that this browser may play: its viewer's seat, and those of the players on its device."""
    held = Q(player=viewer) if viewer else Q(pk=None)
    return list(match.seats.filter(held | held_on(device) if device else held).select_related("player"))


def seats_of(
    match: Match, player: Player | None, device: str, everyone: Sequence[Seat] = ()
) -> tuple[int, ...]:
    """What one page plays. Only seats that the rules know to share a device keep their secrets apart.

    A caller who has read all the match's seats can spare a query with `everyone`.
    """
    if everyone and not device:
        return tuple(seat.number for seat in everyone if player and seat.player_id == player.pk)
    held = seats_held(match, player, device)
    first = next((seat for seat in held if seat.device == device), next(iter(held), None))
    return tuple(
        seat.number for seat in held if first and (seat == first or "" != seat.device == first.device)
    )


def player_at(match: Match, viewer: Player | None, device: str) -> Player | None:
    """Who a browser is at this table, for all the checks here. A device that holds the host is the host."""
    if not device:
        return viewer
    if seated := [seat.player for seat in seats_held(match, viewer, device)]:
        return next((player for player in seated if player.pk == match.host_id), seated[0])
    here = on_device(device)
    # One who was removed speaks for the device, or another face would be a way back in.
    if row := here.filter(player__removals__match=match).first():
        return row.player
    if match.club_id and not is_member(match.club_id, viewer):
        row = here.filter(tablet__club=match.club_id).first()
    return row.player if row else viewer


def was_removed(match: Match, player: Player | None) -> bool:
    return player is not None and match.removals.filter(player=player).exists()


def may_watch(match: Match, player: Player | None) -> bool:
    """For someone with the link. A club's tables show its children's names, so they stay inside it."""
    return (match.club_id is None or is_member(match.club_id, player)) and not was_removed(match, player)


def may_pause(match: Match, player: Player | None) -> bool:
    return player is not None and match.host_id == player.pk and not match.is_fixture
