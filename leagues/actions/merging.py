"""The leagues' part of merging two players, and of deleting one."""

from django.db import transaction

from accounts.models import Player
from leagues.models import Adjustment, Attendance, CalendarFeed, Entry, Report


@transaction.atomic
def move_player(source: Player, target: Player) -> None:
    """Gives `target` all of `source`'s league rows. Where both have one, the one that says more stays."""
    for entry in Entry.objects.filter(player=source):
        kept, is_new = Entry.objects.get_or_create(
            season_id=entry.season_id, player=target, defaults={"division": entry.division}
        )
        kept.withdrawn = entry.withdrawn and (is_new or kept.withdrawn)
        kept.save()
        entry.delete()

    theirs = {each.round_id: each for each in Attendance.objects.filter(player=target)}
    for attendance in Attendance.objects.filter(player=source):
        if twin := theirs.get(attendance.round_id):
            min(attendance, twin, key=_weight).delete()
    Attendance.objects.filter(player=source).update(player=target)

    Adjustment.objects.filter(player=source).update(player=target)
    Adjustment.objects.filter(made_by=source).update(made_by=target)
    Report.objects.filter(made_by=source).update(made_by=target)
    for report in Report.objects.filter(club__memberships__player=target, status=Report.Status.WAITING):
        report.lines = [[target.pk if pk == source.pk else pk, *rest] for pk, *rest in report.lines]
        report.save(update_fields=["lines"])
    CalendarFeed.objects.filter(player=source).delete()


@transaction.atomic
def forget_player(player: Player) -> None:
    """For a deleted player. Their entries stay, since others' tie-breaks rest on those matches."""
    CalendarFeed.objects.filter(player=player).delete()
    Report.objects.filter(made_by=player).delete()
    Attendance.objects.filter(player=player, round__status="planned").delete()


def _weight(attendance: Attendance) -> tuple[bool, bool, bool]:
    fixture = attendance.fixture
    return bool(fixture and not fixture.is_unplayed), bool(fixture), not attendance.is_away
