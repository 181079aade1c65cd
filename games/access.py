"""Who may sit at, watch and steer a table."""

from accounts.models import Player
from clubs.access import is_member
from games.models import Match


def table_at(field: str, value: str) -> Match | None:
    """By its "key" or "watch_key", or by one that it had. The caller checks which."""
    now, formerly = {field: value}, {f"former_links__{field}": value}
    return Match.objects.filter(**now).first() or Match.objects.filter(**formerly).first()


def seat_of(match: Match, player: Player | None) -> int | None:
    if player is None:
        return None
    return match.seats.filter(player=player).values_list("number", flat=True).first()


def seats_of(match: Match, player: Player | None, device: str) -> tuple[int, ...]:
    """All that this browser plays: those that were taken on it, or else its own player's."""
    on_device = tuple(match.seats.filter(device=device).values_list("number", flat=True)) if device else ()
    if on_device or (own := seat_of(match, player)) is None:
        return on_device
    return (own,)


def was_removed(match: Match, player: Player | None) -> bool:
    return player is not None and match.removals.filter(player=player).exists()


def may_watch(match: Match, player: Player | None) -> bool:
    """For someone with the link. A club's tables show its children's names, so they stay inside it."""
    return (match.club_id is None or is_member(match.club_id, player)) and not was_removed(match, player)


def may_pause(match: Match, player: Player | None) -> bool:
    return player is not None and match.host_id == player.pk and not match.is_fixture
