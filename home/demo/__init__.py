"""Fills an empty site with a sample club, so that every page has something to show."""

import random
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.codes import new_code
from accounts.models import Player, User
from clubs.models import Club, Membership
from games.models import Match
from home.demo.casual import play_casually
from home.demo.consents import note_consents
from home.demo.cups import play_cup
from home.demo.evenings import play_evenings
from home.demo.ladder import climb_ladders
from home.demo.parents import involve_parents
from home.demo.people import LOGIN_NAME, sample_club
from home.demo.seasons import FIRST_SEASON_AGO, play_league
from home.demo.training import train
from leagues.actions.reports import dispute
from stats.derived import catch_up

USUAL_MATCHES = 160


def is_demo_site() -> bool:
    return Club.objects.filter(is_sample=True).exists()


def has_data() -> bool:
    people = Player.objects.exclude(kind=Player.Kind.BOT)
    return User.objects.exists() or people.exists() or Club.objects.exists()


def fill(matches: int, progress: Callable[[int], None], visitor: Player | None = None) -> None:
    """Stores exactly that many matches. League tables beyond them are played as if in person.

    The visitor becomes an organiser, so as to see all of the club.
    """
    luck, founded_at = random.Random(1), timezone.now() - FIRST_SEASON_AGO - timedelta(weeks=1)
    with transaction.atomic():  # so that a run which is cut short leaves the site empty
        club, members = sample_club(founded_at)
        play_league(club, members, matches, luck)
        play_evenings(club, members, luck)
        play_cup(club, members, luck)
        climb_ladders(members[0], matches - Match.objects.count())
        played = Match.objects.count()
        for done, _ in enumerate(
            play_casually(club, members, matches - played, founded_at, luck), played + 1
        ):
            progress(done)
        train(members, luck)
        _leave_some_paperwork(club, owner=members[0])
        note_consents(club)
        involve_parents(club, owner=members[0])
        if visitor:
            club.memberships.create(player=visitor, role=Membership.Role.ORGANISER)
    catch_up()


def _leave_some_paperwork(club: Club, owner: Player) -> None:
    """So that the organiser's list of reports has one."""
    written_down = club.results.filter(online=False).latest("played_at", "pk")
    members = written_down.placings.filter(player__user__isnull=False).exclude(player=owner)
    dispute(club, written_down, members.latest("place").player, "I think that I had one more.")


def new_password() -> str | None:
    """For the sample owner. None if that account is gone, or the name has become someone else's."""
    from_the_start = Club.objects.filter(is_sample=True).values("created_at")
    user = User.objects.filter(username=LOGIN_NAME, player__created_at__in=from_the_start).first()
    if user is None:
        return None
    password = "-".join(new_code(4).lower() for _ in range(3))
    user.set_password(password)
    user.save()
    return password
