"""Takes the sample club away, with its people and all that they played."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player, User
from clubs.members import Refused
from clubs.models import Card, Club
from games.models import Match, Result
from home.people.deleting import delete_person
from stats.derived import rebuild


def remove_sample() -> None:
    with transaction.atomic():
        for club in Club.objects.filter(is_sample=True):
            _remove(club)
    rebuild()


def _remove(club: Club) -> None:
    # A real account that is merged with a made-up member takes over the day on which that one joined.
    is_real = Q(player__kind=Player.Kind.PERSON) & ~Q(player__created_at=club.created_at)
    founders = club.memberships.filter(joined_at=club.created_at).exclude(is_real)
    made_up = list(founders.values_list("player", flat=True))
    is_in_use = Club.objects.filter(memberships__player__in=made_up).exclude(pk=club.pk).exists()
    if is_in_use or User.objects.filter(player__in=made_up, is_superuser=True).exists():
        raise Refused(_("One of its people belongs to another club or owns this site, so the sample stays."))
    kinds = (Player.Kind.CHILD, Player.Kind.NAME)
    added = club.memberships.filter(player__kind__in=kinds).exclude(player__in=made_up)
    if added.filter(left_at=None).exists():
        raise Refused(_("You have added players to the sample club. Remove them from it first."))
    archived = [membership.player for membership in added]
    Result.objects.filter(Q(club=club) | Q(placings__player__in=made_up)).delete()
    Match.objects.filter(Q(club=club) | Q(seats__player__in=made_up)).delete()
    Card.objects.filter(club=club).delete()
    club.delete()
    for player in archived:  # nobody could reach them afterwards
        delete_person(player)
    User.objects.filter(player__in=made_up).delete()
    Player.objects.filter(pk__in=made_up).delete()
