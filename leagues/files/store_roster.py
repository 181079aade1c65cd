"""Add a roster's new people to a club. An import never changes or removes a member."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.faces import free_faces
from accounts.models import Player
from clubs.members import faces_in
from clubs.models import Club, Membership
from games.bulk import Insert
from leagues.files import progress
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


def store_roster(new: NewPeople, club: Club) -> list[int]:
    newcomers = Newcomers(new.people, club)
    with transaction.atomic():
        return newcomers.add()


class Newcomers:
    """People made ready to join a club as names."""

    def __init__(self, people: Sequence[Person], club: Club) -> None:
        self.club, self.now = club, timezone.now()
        self.keys = {name_key(person.name) for person in people}
        progress.begin(_("Adding the people"))
        faces = free_faces(faces_in(club))
        self.players = Insert(
            Player,
            (
                Player(kind=Player.Kind.NAME, name=p.name, avatar=next(faces), created_at=self.now)
                for p in people
            ),
        )
        self.memberships = Insert(
            Membership,
            (
                Membership(
                    club=club, role=p.role, contact_email=p.email, left_at=self.now if p.archived else None
                )
                for p in people
            ),
        )

    def add(self) -> list[int]:
        """Call it in a transaction: it locks the club, so that imports take turns. Gives the players' ids."""
        Club.objects.select_for_update(no_key=True).get(pk=self.club.pk)
        if not self.keys:
            return []
        if not self.keys.isdisjoint(
            map(name_key, self.club.memberships.values_list("player__name", flat=True))
        ):
            raise Refused(_("Some of these people were added a moment ago. Please look again."))
        before = Player.objects.aggregate(last=Max("pk", default=0))["last"]
        self.players.run()
        added = Player.objects.filter(pk__gt=before, kind=Player.Kind.NAME, created_at=self.now)
        ids = list(added.order_by("pk").values_list("pk", flat=True))
        self.memberships.run(player=ids)
        return ids
