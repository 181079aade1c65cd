"""The leagues' part of merging two players, and of deleting one."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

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
    _move_entries(Entry.objects.filter(season__in=seasons), source, target)
    _move_attendances(Attendance.objects.filter(round__season__in=seasons), source, target)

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


def _move_entries(entries: QuerySet[Entry], source: Player, target: Player) -> None:
    twins = entries.filter(player=source, season__in=target.entries.values("season"))
    for season in Season.objects.filter(pk__in=twins.values("season"), closed_at=None):
        transaction.on_commit(partial(mend_tables, season))
    target.entries.filter(season__in=twins.filter(withdrawn=False).values("season")).update(withdrawn=False)
    twins.delete()
    entries.filter(player=source).update(player=target)


def _move_attendances(attendances: QuerySet[Attendance], source: Player, target: Player) -> None:
    def in_rounds_of_both(player: Player, other: Player) -> dict[int, tuple[Any, ...]]:
        """By round: how full it is, and last its id."""
        rows = attendances.filter(player=player, round__in=other.attendances.values("round")).order_by()
        columns = (
            "round",
            "pk",
            "status",
            "fixture",
            "fixture__match",
            "fixture__result",
            "fixture__called_off",
        )
        return {
            round_: (any(outcome), bool(fixture), status not in Attendance.AWAY, player == target, pk)
            for round_, pk, status, fixture, *outcome in rows.values_list(*columns)
        }

    theirs = in_rounds_of_both(target, source)
    lesser = [min(own, theirs[round_])[-1] for round_, own in in_rounds_of_both(source, target).items()]
    Attendance.objects.filter(pk__in=lesser).delete()
    attendances.filter(player=source).update(player=target)


def _move_in_room(room: Room, source: Player, target: Player) -> None:
    if room.own_devices.contains(source):
        room.own_devices.remove(source)
        room.own_devices.add(target)
    for pair in room.kept_apart.filter(Q(player=source) | Q(other=source)):
        other = pair.other_id if pair.player_id == source.pk else pair.player_id
        pair.delete()
        if other != target.pk:
            keep_apart(room, target.pk, other)
