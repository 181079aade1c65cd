"""Deleting a person. Their `Player` stays, without its name, so that others' results stay whole."""

import re

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from accounts.languages import in_quotes
from accounts.models import Player, User
from accounts.names import DELETED_NAME, translated_name
from clubs.members import Refused, members_of
from clubs.models import Card, Club, Invitation, Membership, Tablet
from games.live import hub
from games.models import Match, Result, ResultChange
from home.people.seats import leave_tables
from leagues.actions.merging import forget_player
from leagues.files import uploads
from leagues.models import Adjustment, AttendanceChange, Report
from stats.training.records import forget_training


def clubs_to_hand_over(player: Player) -> list[Club]:
    """A club that holds nothing of anyone else goes with its owner."""
    return [
        club
        for club in _owned(player)
        if members_of(club).exclude(player=player).exists()
        or club.cards.exists()
        or club.results.exists()
        or club.matches.exclude(started_at=None).exists()
    ]


def obstacle(player: Player) -> str | None:
    if clubs := clubs_to_hand_over(player):
        words = _("A club needs an owner. Hand over %(clubs)s first, or ask whoever runs this site to do it.")
        return words % {"clubs": ", ".join(in_quotes(club.name) for club in clubs)}
    owners = User.objects.filter(is_superuser=True, is_active=True)
    if player.user and player.user.is_superuser and not owners.exclude(player=player).exists():
        return _("The site needs an owner. Make someone else one first.")
    return None


@transaction.atomic
def delete_person(player: Player) -> None:
    # Locked as for any change of members, so that no club is handed to them meanwhile.
    theirs = Club.objects.filter(pk__in=player.memberships.values("club")).order_by("pk")
    clubs = list(theirs.select_for_update(no_key=True))
    if reason := obstacle(player):
        raise Refused(reason)
    leave_tables(player)
    hub.announce("results", *(f"club.{club.pk}" for club in clubs))
    _leave_clubs(player)
    forget_player(player)
    forget_training(player)
    player.dances.all().delete()
    player.removals.all().delete()
    player.on_devices.all().delete()
    player.deletion_notices.all().delete()
    with override(clubs[0].language if clubs else get_language()):  # that of the notes, most likely
        _strike_from_notes(player, translated_name(DELETED_NAME))
    admin_log_of(player).delete()
    uploads.clear_abandoned()
    if player.user:
        player.user.delete()  # its sessions then lead nowhere
    row = Player.objects.filter(pk=player.pk)
    row.update(kind=Player.Kind.DELETED, name=DELETED_NAME, avatar=0)
    row.recheck_access()


def erase_clubs_notes(memberships: QuerySet[Membership]) -> None:
    memberships.update(contact_email="", consent_on=None)


def _owned(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(memberships__player=player, memberships__role=Membership.Role.OWNER)


def _leave_clubs(player: Player) -> None:
    for club in _owned(player):
        # Nobody could reach its archived names afterwards.
        for archived in Player.objects.filter(memberships__club=club, kind=Player.Kind.NAME):
            delete_person(archived)
        Match.objects.filter(club=club).delete()
        club.delete()
    player.memberships.filter(left_at=None).update(left_at=timezone.now())
    player.memberships.update(role=Membership.Role.MEMBER)
    erase_clubs_notes(player.memberships.all())
    Card.objects.filter(player=player).delete()
    player.parent_links.all().delete()
    Invitation.objects.filter(Q(player=player) | Q(only_for=player)).delete()
    Tablet.objects.filter(player=player).update(player=None, session_key="")


def _strike_from_notes(player: Player, nameless: str) -> None:
    """From what people typed about the player's results and seasons."""
    name = re.compile(rf"(?<!\w){re.escape(player.name)}(?!\w)", re.IGNORECASE)
    results = Result.objects.filter(Q(placings__player=player) | Q(pk__in=_corrected_out_of(player)))
    seasons, rounds = player.entries.values("season"), player.attendances.values("round")
    for rows, field in (
        (ResultChange.objects.filter(Q(result__in=results) | Q(made_by=player)), "reason"),
        (Adjustment.objects.filter(Q(season__in=seasons) | Q(made_by=player)), "reason"),
        (
            AttendanceChange.objects.filter(Q(round__in=rounds) | Q(player=player) | Q(made_by=player)),
            "reason",
        ),
        (Report.objects.filter(disputed__in=results), "note"),
        (Club.objects.filter(pk__in=player.memberships.values("club")), "notice"),
    ):
        longest = rows.model._meta.get_field(field).max_length  # type: ignore[union-attr]
        for pk, text in rows.exclude(**{field: ""}).values_list("pk", field):
            if name.search(text):
                rows.filter(pk=pk).update(**{field: name.sub(nameless, text)[:longest]})


def _corrected_out_of(player: Player) -> list[int]:
    """The results that once held the player, whose correction is likely to name them."""
    corrections = ResultChange.objects.filter(
        result__club__in=player.memberships.values("club"), kind=ResultChange.Kind.CORRECTED
    )
    return [
        result
        for result, before in corrections.values_list("result", "before")
        if before and any(placing["player"] == player.pk for placing in before["placings"])
    ]


def admin_log_of(player: Player) -> QuerySet[LogEntry]:
    about = Q(content_type__model="player", object_id=str(player.pk))
    return LogEntry.objects.filter(about | Q(content_type__model="user", object_id=str(player.user_id)))
