"""The sample club's paperwork: some slips are in, and one child has left."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from clubs.members import add_names
from clubs.models import Club
from home.privacy.retention import set_months


def note_consents(club: Club) -> None:
    children = club.memberships.filter(player__kind=Player.Kind.CHILD)
    children.update(consent_on=club.created_at.date())
    [leaver] = add_names(club, ["Theo"])
    Player.objects.filter(pk=leaver.pk).update(created_at=club.created_at)
    club.memberships.filter(player=leaver).update(
        joined_at=club.created_at, left_at=timezone.now() - timedelta(weeks=10), was_removed=True
    )
    set_months(club, 12)
