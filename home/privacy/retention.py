"""Deleting a club's leavers, and the site's guests, after a set time. `club` is None for the guests.

The system clock alone deletes nobody. Each person first gets a `DeletionNotice`, which counts down only on
days on which the site runs, and by a week at most, however far the clock has moved.
"""

import logging
import math
import threading
import time
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from accounts.models import Player, SiteDetails
from accounts.players import GUEST_KEY
from accounts.sessions import SessionStore
from clubs.models import Club, Membership
from clubs.parent_links import IN_THE_CLUBS_CARE
from games.models import DevicePlayer, Match, Placing, Seat
from home.merging.actions import GAP_SECONDS
from home.models import DeletionNotice
from home.people.deleting import delete_person, erase_clubs_notes
from leagues.files import uploads
from stats.models import Workout

logger = logging.getLogger(__name__)

MONTHS_FOR_LEAVERS = (3, 6, 12, 24)
MONTHS_FOR_GUESTS = (6, 12, 24)  # a guest's session lasts six months
NOTICE_DAYS = 28
MOST_DAYS_AT_ONCE = 7  # so that a laptop that is on once a week keeps to the calendar
FIRST_LOOK_SECONDS = 120
LOOK_EVERY_SECONDS = 3600


@dataclass(frozen=True)
class Next:
    player: Player
    not_before: date


def months_set(club: Club | None) -> int | None:
    return club.delete_leavers_after if club else SiteDetails.load().delete_guests_after


@transaction.atomic
def set_months(club: Club | None, months: int | None) -> None:
    """Any change begins everyone's notice afresh."""
    if months == months_set(club):
        return
    if club:
        club.delete_leavers_after = months
        club.save(update_fields=["delete_leavers_after"])
    else:
        SiteDetails.store(delete_guests_after=months)
    DeletionNotice.objects.filter(club=club).delete()
    transaction.on_commit(lambda: _give_notice(club))


def who_is_next(club: Club | None, most: int) -> tuple[list[Next], int]:
    """The first few, and how many there are. Of guests, only those who have notice."""
    months = months_set(club)
    if not months:
        return [], 0
    ends = {notice.player_id: notice.ends_on for notice in DeletionNotice.objects.filter(club=club)}
    gone = _gone(club) if club else _due_soon(None, months).filter(deletion_notices__isnull=False)
    full_notice = _today() + timedelta(NOTICE_DAYS)
    days = sorted(
        (max((last_seen + _span(months)).date(), ends.get(pk, full_notice), _today()), pk)
        for pk, last_seen in gone.values_list("pk", "last_seen")
    )
    players = Player.objects.in_bulk([pk for _day, pk in days[:most]])
    return [Next(players[pk], day) for day, pk in days[:most]], len(days)


def count_with_notice(club: Club) -> int:
    if not club.delete_leavers_after:
        return 0
    return _due_soon(club, club.delete_leavers_after).filter(deletion_notices__club=club).count()


def start() -> None:
    threading.Thread(target=_keep_looking, name="retention", daemon=True).start()


def _keep_looking() -> None:
    """Like the daily backup, it waits for no hour of the night, when a laptop is off."""
    time.sleep(FIRST_LOOK_SECONDS)
    done_on = None
    while True:
        try:
            uploads.clear_abandoned()
            if done_on != (today := _today()):
                delete_who_is_due()
                done_on = today
        except Exception:
            logger.exception("Could not look for leavers and guests to delete")
        finally:
            connection.close()
        time.sleep(LOOK_EVERY_SECONDS)


def delete_who_is_due() -> None:
    """A day counts once, however many workers call this, and however often."""
    for club in [*Club.objects.exclude(delete_leavers_after=None), None]:
        _give_notice(club)
        earlier = DeletionNotice.objects.filter(club=club, counted_on__lt=_today())
        # Before the count, so that the day on which a notice runs out is never the day of a jump.
        for notice in list(earlier.filter(days_left=0)):
            try:
                _delete(notice)
            except Exception:  # or one person would hold up all the others
                logger.exception("Player %s is due to be deleted, and could not be", notice.player_id)
            time.sleep(GAP_SECONDS)
        for day in set(earlier.values_list("counted_on", flat=True)):
            passed = min((_today() - day).days, MOST_DAYS_AT_ONCE)
            earlier.filter(counted_on=day).update(
                days_left=Greatest(F("days_left") - passed, 0), counted_on=_today()
            )


def _give_notice(club: Club | None) -> None:
    """And takes it back from whoever has returned."""
    months, today, soon = months_set(club), _today(), set()
    if months:
        soon = set(_due_soon(club, months).values_list("pk", flat=True))
    if soon and club is None:
        soon -= _guests_with_a_session()
    for notice in DeletionNotice.objects.filter(club=club):
        # What a wrong clock has counted is void. Near midnight, workers may differ by a day.
        if notice.player_id in soon and notice.counted_on <= today + timedelta(1):
            soon.remove(notice.player_id)
        else:
            notice.delete()
    DeletionNotice.objects.bulk_create(
        (DeletionNotice(club=club, player_id=pk, days_left=NOTICE_DAYS, counted_on=today) for pk in soon),
        ignore_conflicts=True,  # another worker was quicker
    )


@transaction.atomic
def _delete(notice: DeletionNotice) -> None:
    """Checks once more, under the locks that bringing back and signing up take."""
    club = Club.objects.select_for_update(no_key=True).filter(pk=notice.club_id or 0).first()
    player = Player.objects.select_for_update(no_key=True).get(pk=notice.player_id)
    months = months_set(club)
    if not months or not DeletionNotice.objects.filter(pk=notice.pk).exists():
        return
    if not _gone(club).filter(pk=player.pk, last_seen__lte=timezone.now() - _span(months)).exists():
        return
    if club and player.kind not in IN_THE_CLUBS_CARE:  # the account is their own, and no club may delete it
        erase_clubs_notes(club.memberships.filter(player=player))
        notice.delete()
    else:
        delete_person(player)


def _due_soon(club: Club | None, months: int) -> QuerySet[Any]:
    return _gone(club).filter(last_seen__lte=timezone.now() - _span(months) + timedelta(NOTICE_DAYS))


def _gone(club: Club | None) -> QuerySet[Any]:
    """Those of whom there is something to delete, each with `last_seen`."""
    return _leavers(club) if club else _guests()


def _leavers(club: Club) -> QuerySet[Any]:
    left = Membership.objects.filter(club=club).exclude(left_at=None)
    in_a_club = Exists(Membership.objects.filter(player=OuterRef("pk"), left_at=None))
    has_notes = Q(pk__in=left.exclude(contact_email="", consent_on=None).values("player"))
    to_delete = Q(~in_a_club, kind__in=IN_THE_CLUBS_CARE) | Q(has_notes, kind=Player.Kind.PERSON)
    players = Player.objects.filter(to_delete, pk__in=left.values("player"))
    played = Placing.objects.filter(result__club=club)
    return players.annotate(
        last_seen=Greatest(_latest(left, "left_at"), _latest(played, "result__played_at"))
    )


def _guests() -> QuerySet[Any]:
    at_a_table = Seat.objects.filter(player=OuterRef("pk"), match__status=Match.Status.RUNNING)
    last_seen = Greatest(
        _latest(Seat.objects.all(), "match__created_at"),
        _latest(Placing.objects.all(), "result__played_at"),
        _latest(DevicePlayer.objects.all(), "since"),
        _latest(Workout.objects.all(), "started_at"),
    )
    return Player.objects.filter(~Exists(at_a_table), kind=Player.Kind.GUEST).annotate(last_seen=last_seen)


def _latest(rows: QuerySet[Membership | Placing | Seat | DevicePlayer | Workout], moment: str) -> Coalesce:
    theirs = rows.filter(player=OuterRef("pk")).order_by(f"-{moment}").values(moment)
    return Coalesce(Subquery(theirs[:1]), "created_at")


def _guests_with_a_session() -> set[int]:
    """Opening the front page renews it, so these have been here lately, even if they did not play."""
    running = Session.objects.filter(expire_date__gt=timezone.now()).values_list("session_data", flat=True)
    store = SessionStore()
    return {store.decode(data).get(GUEST_KEY, 0) for data in running}


def _span(months: int) -> timedelta:
    return timedelta(math.ceil(months * 30.5))


def _today() -> date:
    return timezone.now().date()
