"""What `verify` checks of consents and deletions."""

from accounts.models import Player
from clubs.models import Membership
from home.models import DeletionNotice


def faults_of_consents() -> list[str]:
    deleted = Membership.objects.filter(player__kind=Player.Kind.DELETED)
    return [
        f"Player {player} is deleted, but club {club} still has their consent or contact address"
        for player, club in deleted.exclude(consent_on=None, contact_email="").values_list("player", "club")
    ] + [
        f"Player {notice.player_id} is deleted, but still has notice of that"
        for notice in DeletionNotice.objects.filter(player__kind=Player.Kind.DELETED)
    ]
