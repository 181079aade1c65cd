"""An evening of several sittings: one attendance, the stations that work, and moves by hand.

Each sitting is a round. What changes here re-plans the evening's sittings that have not begun.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from leagues.actions import rounds, seasons, seating
from leagues.actions.locking import changing_round, changing_season
from leagues.actions.schedule import replan
from leagues.cups.bracket import bracket_of
from leagues.models import Attendance, Fixture, KeptApart, Round, Season, Station

Status = Attendance.Status


def sittings_ahead(season: Season, evening: int) -> QuerySet[Round]:
    """The one that is under way, and those to come."""
    return season.rounds.filter(evening=evening).exclude(status=Round.Status.CLOSED)


def change_attendance(
    season: Season, evening: int, came: Collection[int], went: Collection[int], in_process: bool = False
) -> None:
    """Whoever leaves keeps a match that has started. A latecomer takes a free seat, or else waits."""
    with changing_season(season):
        for sitting in sittings_ahead(season, evening):
            seating.note_attendance(sitting, came, went)
    replan(season, in_process, evening)


def set_working(
    season: Season, evening: int, station: Station, works: bool, in_process: bool = False
) -> None:
    """For the rest of this evening. A match that has started there is left to the organiser."""
    with changing_season(season):
        for sitting in sittings_ahead(season, evening):
            (sitting.out_of_order.remove if works else sitting.out_of_order.add)(station)
            # A tablet's table that has moved to a box needs the tablet no more.
            stranded = sitting.fixtures.unplayed().filter(station=station, online=station.is_tablet).first()
            if stranded and not works and sitting.status == Round.Status.BEGUN:
                stranded.seats.update(status=Status.BYE, pinned=False)
                stranded.delete()
                seating.fill_free_seats(sitting)
    replan(season, in_process, evening)


def move(sitting: Round, player: Player, table: Fixture | None, in_process: bool = False) -> None:
    """To that table, or with None to those who wait. Later plans leave the player there.

    At a full table, whoever was not put there by hand makes room.
    """
    seating.check_moves_allowed(sitting)
    with changing_round(sitting):
        attendance = seating.movable(sitting, player)
        left = attendance.fixture
        if table is None:
            seating.unseat(attendance, Status.BYE)
        elif not sitting.fixtures.unplayed().filter(pk=table.pk).exists():
            raise Refused(_("That table has started, or is no longer there."))
        elif table.station_id is None and sitting.status == Round.Status.PLANNED:
            raise Refused(_("Until the sitting has started, only a table at a station takes a move by hand."))
        elif table != left:
            _check_wishes(table, player)
            if table.seats.count() >= table.most_seats:
                displaced = table.seats.filter(pinned=False).last()
                if displaced is None:
                    raise Refused(
                        _("%(table)s is full of players who were put there by hand. Move one of them first.")
                        % {"table": table}
                    )
                if left:
                    if sitting.status == Round.Status.BEGUN:  # before that, the new plan parts them
                        _check_wishes(left, displaced.player)
                    seating.seat_at(displaced, left, attendance.seat)
                else:
                    seating.unseat(displaced, Status.BYE)
            seating.seat_at(attendance, table)
        sitting.attendances.filter(pk=attendance.pk).update(pinned=True)
        if sitting.status == Round.Status.BEGUN:
            seating.break_up_short_tables(sitting)
    replan(sitting.season, in_process, sitting.evening)


def play_with_a_box(table: Fixture, by: Player | None = None) -> None:
    """A match that is under way online is void, and its players begin again at a real table."""
    if table.match_id and not table.outcome:
        rounds.steer(table, "void")
    if table.match_id:
        rounds.play_again(table, by)
    rounds.set_online(table, False)


def start_sitting(sitting: Round, in_process: bool = False) -> list[Fixture]:
    """Closes the one before, seats everyone by their latest word, and sets when this one ends.

    Returns the tables that cannot be online, as `rounds.open_round` does.
    """
    season = sitting.season
    for earlier in sittings_ahead(season, sitting.evening).filter(number__lt=sitting.number):
        rounds.finish(earlier)
    if season.is_cup or any(each.is_expected == each.is_away for each in sitting.attendances.all()):
        replan(season, in_process, sitting.evening)
    with changing_round(sitting):
        if season.is_cup and not sitting.heats.exists():
            raise Refused(_("These tables are drawn once the stage before has all its results."))
        sitting.refresh_from_db(fields=["ends_at"])
        if sitting.ends_at is None:  # a first result may have begun it without a clock
            sitting.ends_at = timezone.now() + timedelta(minutes=season.match_minutes)
            sitting.save(update_fields=["ends_at"])
        return rounds.open_round(sitting)


def end_evening(season: Season, evening: int, in_process: bool = False) -> None:
    """Sittings that never began are closed empty. The evenings to come make up for what was missed.

    A cup that is decided is closed, which gives it its champion.
    """
    with changing_season(season):
        for sitting in sittings_ahead(season, evening):
            if sitting.status == Round.Status.PLANNED:
                sitting.attendances.all().delete()
                sitting.fixtures.all().delete()
            rounds.finish(sitting)
    replan(season, in_process)
    if season.is_cup and bracket_of(season).is_finished:
        seasons.close_season(season)


def _check_wishes(table: Fixture, player: Player) -> None:
    pairs = KeptApart.objects.filter(room__club=table.round.season.club)
    theirs = {*pairs.filter(player=player).values_list("other", flat=True)}
    theirs.update(pairs.filter(other=player).values_list("player", flat=True))
    staying = table.seats.filter(pinned=True) if table.round.status == Round.Status.PLANNED else table.seats
    if clash := staying.filter(player__in=theirs).select_related("player").first():
        message = _("%(name)s is kept apart from %(other)s. Move %(other)s first, or change that under Room.")
        raise Refused(message % {"name": player.name, "other": clash.player.name})
