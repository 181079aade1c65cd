"""Correcting why someone did not play, in a closed round or season too."""

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from leagues.actions.following import follow_standings
from leagues.actions.locking import changing_season
from leagues.models import Attendance


def correct_absence(attendance: Attendance, status: str, reason: str, by: Player | None) -> None:
    """To excused, a no-show or a bye. Refused if the stored status is no longer that of `attendance`."""
    round_, player = attendance.round, attendance.player
    with changing_season(round_.season, even_if_closed=True):
        stored = round_.attendances.without_a_match().filter(player=player, status=attendance.status)
        if not stored.update(status=status, fixture=None, can_come=None):
            raise Refused(_("Someone has just changed this. Look at it again."))
        round_.attendance_changes.create(
            player=player, before=attendance.status, after=status, reason=reason, made_by=by
        )
    follow_standings(round_.season)
