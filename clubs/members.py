"""Founding a club, and each way to come into it, go out of it or change one's role."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.codes import new_key
from accounts.faces import free_faces
from accounts.models import Player
from accounts.names import fold_name
from accounts.sorting import NameOrder
from clubs.access import role_in
from clubs.models import Card, Club, Invitation, Membership

Role = Membership.Role


class Refused(Exception):
    """Carries a sentence for the person who asked."""


def members_of(club: Club) -> QuerySet[Membership]:
    """Those who have not left, by name."""
    return (
        club.memberships.filter(left_at=None)
        .select_related("player")
        .order_by(NameOrder("player__name"), "pk")
    )


def faces_in(club: Club) -> list[int]:
    """One for each member, so a face may come more than once."""
    return list(club.memberships.filter(left_at=None).values_list("player__avatar", flat=True))


@contextmanager
def locked(club: Club, *memberships: Membership) -> Iterator[None]:
    """One change to a club's members at a time, so that no two together can leave it without an owner."""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        for membership in memberships:
            try:
                membership.refresh_from_db()
            except Membership.DoesNotExist:
                raise Refused(_("That entry has just been merged into another.")) from None
        yield


def found_club(
    owner: Player, name: str, time_zone: str = "UTC", is_public: bool = False, language: str = "en-gb"
) -> Club:
    _check_own_account(owner)
    stem = slug = slugify(name)[:50].strip("-_") or "club"
    with transaction.atomic():
        while Club.objects.filter(slug=slug).exists():
            slug = f"{stem}-{secrets.randbelow(9000) + 1000}"
        club = Club.objects.create(
            name=name, slug=slug, time_zone=time_zone, is_public=is_public, language=language
        )
        Membership.objects.create(club=club, player=owner, role=Role.OWNER)
    return club


def add_names(club: Club, names: Sequence[str]) -> list[Player]:
    """New members who are only a name. The names have been through `clean_name`."""
    with transaction.atomic():
        faces = free_faces(faces_in(club))
        players = Player.objects.bulk_create(
            Player(kind=Player.Kind.NAME, name=name, avatar=next(faces)) for name in names
        )
        Membership.objects.bulk_create(Membership(club=club, player=player) for player in players)
    return players


def join(club: Club, player: Player) -> Membership:
    _check_own_account(player)
    with locked(club):
        membership, is_new = Membership.objects.get_or_create(club=club, player=player)
        if membership.was_removed:
            raise Refused(_("You were removed from this club. Only an organiser can bring you back."))
        if is_new or membership.left_at:
            _check_name_is_distinct(club, player)
        membership.left_at = None
        membership.save()
    return membership


def leave(membership: Membership) -> None:
    with locked(membership.club, membership):
        if membership.role == Role.OWNER:
            raise Refused(_("A club needs an owner. Hand it over to another member before you leave."))
        if membership.player.kind == Player.Kind.CHILD:
            raise Refused(_("Your account belongs to the club. Ask an organiser if you want to leave."))
        _archive(membership, was_removed=False)


def remove(membership: Membership, by: Player) -> None:
    """A child's account is closed with it, and opens again if an organiser brings them back."""
    with locked(membership.club, membership):
        check_may_remove(membership, by)
        _check_not_suspended_child(membership)
        _archive(membership, was_removed=True)


def check_may_remove(membership: Membership, by: Player) -> None:
    if membership.role == Role.OWNER:
        raise Refused(_("A club needs its owner, who can hand it over to another member first."))
    if membership.role == Role.ORGANISER and role_in(membership.club_id, by) != Role.OWNER:
        raise Refused(_("Only the owner can do that to an organiser."))


def bring_back(membership: Membership) -> None:
    with locked(membership.club, membership):
        if membership.left_at is None:
            return
        if not may_be_brought_back(membership):
            raise Refused(_("They chose to leave, so only they can come back. Send them an invitation."))
        membership.left_at, membership.was_removed = None, False
        membership.save()
        _open_childs_account(membership, True)


def may_be_brought_back(membership: Membership) -> bool:
    kind = membership.player.kind
    return kind != Player.Kind.DELETED and (membership.was_removed or kind != Player.Kind.PERSON)


def set_role(membership: Membership, role: str) -> None:
    """Between member and organiser."""
    with locked(membership.club, membership):
        if membership.role == Role.OWNER:
            raise Refused(_("A club needs its owner, who can hand it over to another member first."))
        if role == Role.ORGANISER:
            _check_may_organise(membership)
        membership.role = role
        membership.save()
        Player.objects.filter(pk=membership.player_id).recheck_access()


def hand_over(heir: Membership, by: Player) -> None:
    """The owner stays on as an organiser."""
    with locked(heir.club, heir):
        _check_may_organise(heir)
        if not heir.club.memberships.filter(player=by, role=Role.OWNER).update(role=Role.ORGANISER):
            raise Refused(_("Only the owner can hand the club over."))
        heir.role = Role.OWNER
        heir.save()


def appoint_owner(club: Club, player: Player) -> None:
    """The site's owner steps in, as when the club's own is suspended or gone."""
    with locked(club):
        heir, _created = Membership.objects.update_or_create(
            club=club, player=player, defaults={"left_at": None, "was_removed": False}
        )
        hand_over(heir, by=club.memberships.get(role=Role.OWNER).player)


def _archive(membership: Membership, was_removed: bool) -> None:
    if membership.left_at:
        return
    membership.left_at, membership.was_removed, membership.role = timezone.now(), was_removed, Role.MEMBER
    membership.save()
    Invitation.objects.filter(club=membership.club, player=membership.player).delete()
    membership.club.parent_links.filter(player=membership.player).delete()
    _open_childs_account(membership, False)
    Player.objects.filter(pk=membership.player_id).recheck_access()


def _open_childs_account(membership: Membership, is_open: bool) -> None:
    user = membership.player.user
    # A new seed either way: the card that left the club with the child must not work again.
    if user and Card.objects.filter(club=membership.club, player=membership.player).update(seed=new_key()):
        user.is_active = is_open
        user.set_unusable_password()  # a new one, which ends the account's sessions
        user.save()


def _check_not_suspended_child(membership: Membership) -> None:
    """Removing them and bringing them back would lift the suspension."""
    player = membership.player
    if (
        player.kind == Player.Kind.CHILD
        and not membership.left_at
        and not (player.user and player.user.is_active)
    ):
        raise Refused(_("This account is suspended. Ask whoever runs this site."))


def _check_name_is_distinct(club: Club, player: Player) -> None:
    """A twin who is only a name is most likely the same person, whom an organiser then merges."""
    others = members_of(club).exclude(player=player).exclude(player__kind=Player.Kind.NAME)
    if fold_name(player.name) in map(fold_name, others.values_list("player__name", flat=True)):
        raise Refused(_("The club has someone of your name. Add an initial to yours, and try again."))


def _check_own_account(player: Player) -> None:
    if player.kind == Player.Kind.CHILD:
        raise Refused(_("Your account belongs to your club, so it cannot join or found another."))
    if player.kind != Player.Kind.PERSON:
        raise Refused(_("You need an account for that."))


def _check_may_organise(membership: Membership) -> None:
    user = membership.player.user
    if membership.left_at or membership.player.kind != Player.Kind.PERSON or not (user and user.is_active):
        raise Refused(_("Only a member with an account of their own can run the club."))
