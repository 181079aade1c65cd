"""Add a roster's new people to a club. An import never changes or removes a member."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club, Membership
from leagues.files.directory import names_in
from leagues.files.names import match_names
from leagues.files.report import Refused, Report
from leagues.files.roster import Person
from leagues.files.text import name_key, quoted


@dataclass
class NewPeople:
    people: list[Person]
    known: list[int]  # The players whom the file names and the club has already.


def compare_roster(
    people: list[Person], club: Club, report: Report, *, may_appoint: bool = True
) -> NewPeople:
    matched = match_names([(person.row, person.name) for person in people], names_in(club), report)
    current = set(club.memberships.filter(left_at=None).values_list("player", flat=True))
    new = NewPeople([], [])
    gone = []
    for person in people:
        if player := matched[name_key(person.name)]:
            new.known.append(player)
            if player not in current:
                gone.append(quoted(person.name))
        elif person.role != Membership.Role.MEMBER and not may_appoint:
            report.notes.append(
                _("%s will be a member: only the owner appoints organisers.") % quoted(person.name)
            )
            new.people.append(replace(person, role=Membership.Role.MEMBER))
        elif person.role == Membership.Role.OWNER:
            report.notes.append(
                _("%s will be an organiser: a file cannot make an owner.") % quoted(person.name)
            )
            new.people.append(replace(person, role=Membership.Role.ORGANISER))
        else:
            new.people.append(person)
    if gone:
        report.notes.append(_("These have left the club, and stay archived: %s.") % ", ".join(gone))
    return new


def store_roster(new: NewPeople, club: Club) -> list[Player]:
    with transaction.atomic():
        lock_roster(club, [person.name for person in new.people])
        return add_people(new.people, club)


def lock_roster(club: Club, newcomers: Collection[str]) -> None:
    """Makes imports into one club take turns, and refuses one whose new names are no longer new."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if newcomers:
        taken = set(map(name_key, club.memberships.values_list("player__name", flat=True)))
        if taken and not taken.isdisjoint(map(name_key, newcomers)):
            raise Refused(_("Some of these people were added a moment ago. Please look again."))


def add_people(people: Sequence[Person], club: Club) -> list[Player]:
    players = Player.objects.bulk_create(Player(kind=Player.Kind.NAME, name=person.name) for person in people)
    Membership.objects.bulk_create(
        Membership(club=club, player=player, role=person.role, contact_email=person.email)
        for person, player in zip(people, players, strict=True)
    )
    return players
