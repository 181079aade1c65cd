"""Making a link into a club."""

from django.db import transaction

from accounts.models import Player
from clubs.models import Club, Invitation


@transaction.atomic
def link_for(
    club: Club, by: Player, player: Player | None = None, only_for: Player | None = None
) -> Invitation:
    """The club's open link, or with `player` the personal one. One that has stopped is replaced."""
    links = club.invitations.filter(player=player)
    links.exclude(pk__in=links.working()).delete()
    link: Invitation = links.get_or_create(
        club=club, player=player, defaults={"made_by": by, "only_for": only_for}
    )[0]
    return link
