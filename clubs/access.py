"""Who belongs to a club, and what follows from that."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club, Membership


def clubs_of(player: Player | None) -> QuerySet[Club]:
    if player is None:
        return Club.objects.none()
    return Club.objects.filter(memberships__player=player, memberships__left_at=None)


def role_in(club_id: int, player: Player | None) -> str | None:
    if player is None:
        return None
    current = Membership.objects.filter(club_id=club_id, player=player, left_at=None)
    return current.values_list("role", flat=True).first()


def is_member(club_id: int, player: Player | None) -> bool:
    return role_in(club_id, player) is not None


def is_organiser(club_id: int, player: Player | None) -> bool:
    return role_in(club_id, player) in (Membership.Role.OWNER, Membership.Role.ORGANISER)


def is_hidden(player: Player, to_member: bool) -> bool:
    """A child whose account a club made is named only to that club's members."""
    return player.kind == Player.Kind.CHILD and not to_member


def shown_name(player: Player, to_member: bool) -> str:
    """In the reader's language, if the site gave the name."""
    return _("A club member") if is_hidden(player, to_member) else player.translated_name
