"""Making one member of two. Only what happened inside the club moves, and an own account has a say."""

import time

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import DUPLICATE_NAME
from accounts.turns import stepping_aside
from clubs import members
from clubs.invitations import link_for
from clubs.members import Refused
from clubs.models import Card, Invitation, Membership
from clubs.parent_links import move_link
from games import reasons
from games.models import Match, SavedDance, Seat
from games.results import move_placings
from leagues.actions.merging import forget_player, move_player
from stats.training.records import move_training

# Of two entries, the one that can do more stays.
WORTH: list[str] = [Player.Kind.DELETED, Player.Kind.NAME, Player.Kind.CHILD, Player.Kind.PERSON]
# Moves wait for SQLite's one write lock, and it keeps no queue. So years of results go in steps, with gaps.
RESULTS_IN_A_STEP = 200
GAP_SECONDS = 0.15  # whoever waits for that lock sleeps for up to 0.1 s between tries


def duplicate_and_kept(one: Membership, other: Membership) -> tuple[Membership, Membership]:
    """Between equals, `other` stays."""

    def worth(membership: Membership) -> tuple[int, bool, bool]:
        return WORTH.index(membership.player.kind), not membership.left_at, membership.role == "owner"

    return (other, one) if worth(one) > worth(other) else (one, other)


def needs_consent(kept: Membership, by: Player) -> bool:
    return kept.player.kind == Player.Kind.PERSON and kept.player != by


def merge_or_ask(duplicate: Membership, kept: Membership, by: Player) -> Invitation | None:
    """An organiser's merge. Returns the question that waits, if the account that stays has to agree."""
    while True:
        with members.locked(kept.club, duplicate, kept):
            check_as_organiser(duplicate, kept, by)
            if needs_consent(kept, by):
                links = kept.club.invitations.filter(player=duplicate.player)
                links.exclude(only_for=kept.player).delete()
                return link_for(kept.club, by, duplicate.player, only_for=kept.player)
            if _merge_a_step(duplicate, kept, by, reasons.MERGED):
                return None
        _let_moves_through()


def accept(link: Invitation, player: Player) -> None:
    """The account's yes to a personal link. It joins the club, if it is not in it yet."""
    while True:
        with members.locked(link.club):
            # The first step makes the link this account's, or two could each get some. The last deletes it.
            usable = Invitation.objects.filter(Q(only_for=None) | Q(only_for=player), pk=link.pk)
            if not usable.update(only_for=player):
                raise Refused(_("This link has been used or revoked."))
            duplicate, kept = link.club.memberships.get(player=link.player), members.join(link.club, player)
            check(duplicate, kept, player)
            if _merge_a_step(duplicate, kept, player, reasons.LINKED):
                return
        _let_moves_through()


def _let_moves_through() -> None:
    with stepping_aside():
        time.sleep(GAP_SECONDS)


def check_as_organiser(duplicate: Membership, kept: Membership, by: Player) -> None:
    check(duplicate, kept, by)
    members.check_may_remove(duplicate, by)  # an organiser's role moves too, and only the owner gives it


def passes_role_on(duplicate: Membership, kept: Membership) -> bool:
    """A child's account cannot run a club."""
    is_higher = (duplicate.role, kept.role) == (Membership.Role.ORGANISER, Membership.Role.MEMBER)
    return is_higher and kept.player.kind != Player.Kind.CHILD


def check(duplicate: Membership, kept: Membership, by: Player) -> None:
    club, names = kept.club, {"one": duplicate.player.name, "other": kept.player.name}
    if duplicate == kept or Player.Kind.DELETED in (duplicate.player.kind, kept.player.kind):
        raise Refused(_("Choose two different members."))
    if kept.left_at and (not duplicate.left_at or kept.player.kind == Player.Kind.PERSON):
        raise Refused(_("%(other)s has left the club, and has to come back first.") % names)
    if duplicate.player.kind == Player.Kind.PERSON:
        members.check_may_remove(duplicate, by)
    if club.matches.filter(seats__player=duplicate.player, status__in=["open", "running"]).exists():
        raise Refused(_("%(one)s is at a table right now. Try again when that match is over.") % names)
    if day := _day_together(duplicate, kept):
        message = _("%(one)s and %(other)s sat at the same table on %(day)s, so they cannot be one person.")
        raise Refused(message % {**names, "day": day})


def _day_together(one: Membership, other: Membership) -> str | None:
    results = one.club.results.filter(placings__player=one.player).filter(placings__player=other.player)
    # A corrected result may name other players than its match's seats do.
    played = one.club.results.filter(match__seats__player=one.player).filter(
        match__seats__player=other.player
    )
    result = results.first() or played.first()
    return date_format(result.played_on) if result else None


def _merge_a_step(duplicate: Membership, kept: Membership, by: Player, reason: str) -> bool:
    """Says whether the merge is done. The duplicate goes last, so one that is cut short can be repeated."""
    club, source, target = kept.club, duplicate.player, kept.player
    if move_placings(club, source, target, by, reason, RESULTS_IN_A_STEP) == RESULTS_IN_A_STEP:
        return False
    played = club.matches.filter(status=Match.Status.FINISHED)
    Seat.objects.filter(match__in=played, player=source).update(player=target)
    source.slips.filter(seat__player=target).update(player=target)  # these go where their seats went
    move_player(source, target, club)
    move_link(club, source, target)

    if passes_role_on(duplicate, kept):
        kept.role = duplicate.role
        club.invitations.filter(player=target).delete()  # any organiser may have seen that link
    kept.contact_email = kept.contact_email or duplicate.contact_email
    kept.consent_on = kept.consent_on or duplicate.consent_on
    kept.joined_at = min(kept.joined_at, duplicate.joined_at)
    kept.save()
    club.invitations.filter(player=source).delete()
    if source.kind == Player.Kind.PERSON:  # the account is its owner's, and lives on outside the club
        members.remove(duplicate, by)
    else:
        duplicate.delete()
        retire(source, target)
    return True


def retire(source: Player, target: Player) -> None:
    """The row stays, without its name, since the log of changes points to it."""
    SavedDance.objects.filter(owner=source).update(owner=target)
    move_training(source, target)
    for match in Match.objects.filter(removals__player=source).exclude(seats__player=target):
        match.removals.get_or_create(player=target)
    source.removals.all().delete()
    source.on_devices.all().delete()  # shown with the old card, which ends here
    source.deletion_notices.all().delete()
    forget_player(source)
    Card.objects.filter(player=source).delete()
    if source.user:
        source.user.delete()
    retired = Player.objects.filter(pk=source.pk)
    retired.update(kind=Player.Kind.DELETED, name=DUPLICATE_NAME)
    retired.recheck_access()
