"""The leagues' part of merging two players, and of deleting one."""

from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from clubs.models import Club
from leagues.actions.rooms import keep_apart
from leagues.actions.seasons import mend_tables
from leagues.models import (
    Adjustment,
    Attendance,
    AttendanceChange,
    CalendarFeed,
    Entry,
    KeptApart,
    Report,
    Room,
    Round,
    Season,
)


@transaction.atomic
def move_player(source: Player, target: Player, club: Club | None = None) -> None:
    """Gives `target` the league rows of `source`, in one club or in all. Of two alike, the fuller stays."""
    seasons = Season.objects.filter(league__club=club) if club else Season.objects.all()
    for entry in Entry.objects.filter(player=source, season__in=seasons):
        kept, is_new = Entry.objects.get_or_create(
            season_id=entry.season_id,
            player=target,
            defaults={
                "division": entry.division,
                "earned_division": entry.earned_division,
                "helped": entry.helped,
                "seed": entry.seed,
            },
        )
        kept.withdrawn = entry.withdrawn and (is_new or kept.withdrawn)
        kept.save()
        entry.delete()
        if not is_new:
            transaction.on_commit(partial(mend_tables, entry.season))

    attendances = Attendance.objects.filter(round__season__in=seasons).select_related("fixture")
    theirs = {each.round_id: each for each in attendances.filter(player=target)}
    for attendance in attendances.filter(player=source):
        if twin := theirs.get(attendance.round_id):
            min(attendance, twin, key=_weight).delete()
    attendances.filter(player=source).update(player=target)

    for room in Room.objects.filter(club=club) if club else Room.objects.all():
        _move_in_room(room, source, target)

    adjustments = Adjustment.objects.filter(season__in=seasons)
    adjustments.filter(player=source).update(player=target)
    adjustments.filter(made_by=source).update(made_by=target)
    corrections = AttendanceChange.objects.filter(round__season__in=seasons)
    corrections.filter(player=source).update(player=target)
    corrections.filter(made_by=source).update(made_by=target)
    reports = club.reports.all() if club else Report.objects.all()
    reports.filter(made_by=source).update(made_by=target)
    for report in reports.filter(status=Report.Status.WAITING):
        if any(player == source.pk for player, *_ in report.lines):
            report.lines = [[target.pk if pk == source.pk else pk, *rest] for pk, *rest in report.lines]
            report.save(update_fields=["lines"])


@transaction.atomic
def forget_player(player: Player) -> None:
    """For a deleted player. Their entries stay, since others' tie-breaks rest on those matches.

    They are withdrawn from the seasons under way, and keep their rank in those that are closed.
    """
    CalendarFeed.objects.filter(player=player).delete()
    Report.objects.filter(made_by=player).delete()
    Room.own_devices.through.objects.filter(player=player).delete()
    KeptApart.objects.filter(Q(player=player) | Q(other=player)).delete()
    Attendance.objects.filter(player=player, round__status=Round.Status.PLANNED).delete()
    for season in Season.objects.filter(closed_at=None, entries__player=player, entries__withdrawn=False):
        season.entries.filter(player=player).update(withdrawn=True)
        transaction.on_commit(partial(mend_tables, season))


def _move_in_room(room: Room, source: Player, target: Player) -> None:
    if room.own_devices.contains(source):
        room.own_devices.remove(source)
        room.own_devices.add(target)
    for pair in room.kept_apart.filter(Q(player=source) | Q(other=source)):
        other = pair.other_id if pair.player_id == source.pk else pair.player_id
        pair.delete()
        if other != target.pk:
            keep_apart(room, target.pk, other)


def _weight(attendance: Attendance) -> tuple[bool, bool, bool]:
    fixture = attendance.fixture
    return bool(fixture and not fixture.is_unplayed), bool(fixture), not attendance.is_away
