"""A round from its start to its close, and the online tables in it."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from games import devices, lobby
from games.catalogue import CATALOGUE
from games.live import hub
from games.live.play import play
from games.live.refusals import SENTENCES
from games.models import Match, Seat
from games.rules import variant_for
from games.rules.base import IllegalMove
from games.rules.ending_on_time import ENDS_IN
from games.together import seat_where_checked_in
from leagues.actions import reseating, seating
from leagues.actions.locking import changing_round, changing_season
from leagues.actions.schedule import fit_dates, new_round, replan, reseat_final
from leagues.models import Attendance, Fixture, Round, Season
from leagues.tables_live import progress_of

STEERING = ("adjourn", "resume", "call-time", "void")
# A waiting page speaks up every half minute, though a hidden tab's timers may run late.
STILL_WAITING = timedelta(minutes=2)
WARNING = timedelta(minutes=2)


def begin(round_: Round, to_play: bool = True) -> None:
    """From here on the planner leaves the round alone, and its byes and no-shows count.

    It starts from everyone's latest word. Nobody gets a new seat if it begins only to be closed.
    """
    if round_.status != Round.Status.PLANNED:
        return
    if not round_.is_final and round_.season.format == Season.Format.SWISS:
        earlier = round_.season.rounds.filter(number__lt=round_.number)
        if earlier.exclude(status=Round.Status.CLOSED).exists():
            raise Refused(_("In a swiss season, close the round before this one first."))
    seating.excuse_those_gone(round_)
    if to_play:
        seating.seat_those_expected(round_)
    round_.attendances.filter(status=Attendance.Status.PLAYING, fixture=None).update(
        status=Attendance.Status.BYE
    )
    round_.status = Round.Status.BEGUN
    round_.save(update_fields=["status"])


def open_round(round_: Round) -> list[Fixture]:
    """As `start_round`, but an online table starts only when its players are there."""
    return _start_round(round_, only_with_players=True)


def start_round(round_: Round) -> list[Fixture]:
    """Starts every online table. Returns those that cannot be online, which have become real tables."""
    return _start_round(round_, only_with_players=False)


def _start_round(round_: Round, only_with_players: bool) -> list[Fixture]:
    if round_.is_final and any(each.is_expected == each.is_away for each in round_.attendances.all()):
        reseat_final(round_.season)  # so that the next in line stands in, or steps back
    with changing_round(round_):
        begin(round_)
        seating.excuse_those_gone(round_)
        online = round_.fixtures.unplayed().filter(online=True)
        by_log_in = online.filter(station__tablet=None)  # at a station's tablet, a tap on a face will do
        made_real = list(by_log_in.filter(seats__player__isnull=False, seats__player__user=None).distinct())
        online.filter(pk__in=[fixture.pk for fixture in made_real]).update(online=False)
        for fixture in online:
            if not only_with_players or _all_are_waiting(fixture):
                _start_match(fixture)
    return made_real


def start_table(fixture: Fixture) -> None:
    with changing_round(fixture.round):
        begin(fixture.round)
        if not fixture.can_seat(_unplayed(fixture).seats.count()):
            raise Refused(_("%(table)s has too few players.") % {"table": fixture})
        _start_match(fixture)


def start_without_them(fixture: Fixture) -> None:
    """A bot stands in for whoever is not there, until they come. With nobody there, no clock runs."""
    with changing_round(fixture.round):
        start_table(fixture)
        here = fixture.seats.filter(waiting_at__gte=timezone.now() - STILL_WAITING).values("player")
        for seat in Seat.objects.filter(match=fixture.match).exclude(player__in=here):
            play(seat.match_id, seat.number, {"type": "leave"})


def wait_at_table(round_: Round, player: Player) -> None:
    """Once the round is open to players, a table starts as soon as all of its players are waiting."""
    now = timezone.now()
    fixture = round_.fixtures.unplayed().filter(online=True, seats__player=player).first()
    if fixture is None or not round_.is_near:
        return
    if round_.is_overdue:
        raise Refused(_("The deadline of this round has passed."))
    seat = fixture.seats.filter(player=player)
    if seat.filter(waiting_at=None).exists():
        hub.announce(f"club.{round_.season.league.club_id}")
    seat.update(waiting_at=now, can_come=True)

    is_open = round_.status == Round.Status.BEGUN or (round_.deadline and round_.starts_at <= now)
    if is_open and not round_.is_time_up and _all_are_waiting(fixture):
        with suppress(Refused), changing_round(round_):  # refused if another player's page got there first
            begin(round_)
            if _all_are_waiting(fixture):  # beginning may have seated a latecomer here
                start_table(fixture)


def _all_are_waiting(fixture: Fixture) -> bool:
    coming = fixture.seats.exclude(can_come=False)
    missing = coming.exclude(waiting_at__gte=timezone.now() - STILL_WAITING)
    return not missing.exists() and fixture.can_seat(coming.count())


def set_online(fixture: Fixture, online: bool) -> None:
    with changing_round(fixture.round):
        Fixture.objects.filter(pk=_unplayed(fixture).pk).update(online=online)


def call_off(fixture: Fixture) -> None:
    """The table is not played, and is no result for anyone at it."""
    with changing_round(fixture.round):
        table = Fixture.objects.filter(pk=fixture.pk)
        if not table.filter(match=None, result=None).update(called_off=True):
            raise Refused(_("That table has started, or is no longer there."))
        begin(fixture.round)


def play_again(fixture: Fixture, by: Player | None = None) -> None:
    with changing_round(fixture.round):
        fixture.refresh_from_db()
        if not (fixture.called_off or (fixture.outcome and fixture.outcome.void)):
            raise Refused(_("Only a table that is void or called off can be played again."))
        reseating.set_aside(fixture, by)
        Fixture.objects.filter(pk=fixture.pk).update(match=None, result=None, called_off=False)


def steer(fixture: Fixture, move: str) -> None:
    """One of `STEERING`, at a running online table."""
    try:
        play(fixture.match_id or 0, None, {"type": move})
    except IllegalMove as refusal:
        raise Refused(str(SENTENCES[refusal.code])) from refusal
    hub.announce(f"club.{fixture.round.season.league.club_id}")


def warn(sitting: Round) -> None:
    """Two minutes left."""
    _end_in(sitting, WARNING)


def call_time(sitting: Round, at_once: bool = False) -> None:
    """Online tables play out their turn or round, unless `at_once` or nobody is there to play it.

    An adjourned table is kept for another day.
    """
    with changing_round(sitting):
        for fixture, state in _end_in(sitting, timedelta()).items():
            if at_once or state == "deserted":
                with suppress(Refused):  # it has just ended
                    steer(fixture, "call-time")


def _end_in(sitting: Round, left: timedelta) -> dict[Fixture, str]:
    """Returns the online tables that it reached, each with its state."""
    with changing_round(sitting):
        if sitting.status != Round.Status.BEGUN:
            raise Refused(_("This has not started yet, so there is no time to call."))
        sitting.ends_at = timezone.now() + left
        sitting.save(update_fields=["ends_at"])
        fixtures = {fixture.pk: fixture for fixture in sitting.fixtures.all()}
        progress = progress_of(fixtures.values())
        reached = {fixtures[pk]: each.state for pk, each in progress.items() if each.state != "adjourned"}
        for fixture in reached:
            _tell_the_end(fixture, left)
    return reached


def _tell_the_end(fixture: Fixture, left: timedelta) -> None:
    with suppress(IllegalMove):  # it has just ended
        play(fixture.match_id or 0, None, {"type": ENDS_IN, "ms": left // timedelta(milliseconds=1)})


def reschedule(round_: Round, starts_at: datetime, deadline: datetime | None) -> None:
    """The evening's later sittings move with it."""
    with changing_round(round_):
        later = round_.season.rounds.filter(evening=round_.evening, sitting__gt=round_.sitting)
        later.update(starts_at=F("starts_at") + (starts_at - round_.starts_at))
        round_.starts_at, round_.deadline = starts_at, deadline
        round_.save(update_fields=["starts_at", "deadline"])
        fit_dates(round_.season)


def close_round(round_: Round, in_process: bool = False) -> None:
    """Then seats what follows from it: the next swiss round, or the final."""
    season = round_.season
    with changing_season(season):
        finish(round_)
        if season.final_size and not season.rounds.exclude(status=Round.Status.CLOSED).exists():
            make_final(season)
    if season.format == Season.Format.SWISS or season.rounds.filter(is_final=True).exists():
        replan(season, in_process)


def finish(round_: Round) -> None:
    with changing_round(round_):
        begin(round_, to_play=False)
        seating.excuse_those_gone(round_)
        if round_.is_overdue:
            for fixture in round_.fixtures.unplayed().filter(online=True):
                fixture.seats.filter(waiting_at=None).update(status=Attendance.Status.NO_SHOW)
                fixture.seats.exclude(waiting_at=None).update(status=Attendance.Status.BYE)
                fixture.delete()
        if running := round_.fixtures.filter(match__status=Match.Status.RUNNING).first():
            raise Refused(_("%(table)s is still playing. Wait, or call time.") % {"table": running})
        if waiting := round_.fixtures.unplayed().first():
            raise Refused(_("%(table)s has no result. Enter it, or call the table off.") % {"table": waiting})
        round_.status = Round.Status.CLOSED
        round_.save(update_fields=["status"])


def make_final(season: Season) -> Round:
    with changing_season(season):
        if final := season.rounds.filter(is_final=True).first():
            return final
        if not season.final_size:
            raise Refused(_("This season has no final table. Its settings can add one."))
        if season.rounds.exclude(status=Round.Status.CLOSED).exists():
            raise Refused(_("The final comes after the last round is closed."))
        last = season.rounds.last()
        final = new_round(season, last.number + 1 if last else 1)
        # It is often played straight after the last round, so it must not wait for a later day.
        final.is_final, final.starts_at, final.deadline = True, timezone.now(), None
        final.save()
    return final


def _unplayed(fixture: Fixture) -> Fixture:
    if not Fixture.objects.filter(pk=fixture.pk).unplayed().exists():
        raise Refused(_("That table has started, or is no longer there."))
    return fixture


def _start_match(fixture: Fixture) -> None:
    game, season = fixture.game, fixture.round.season
    players = [seat.player for seat in fixture.seats.select_related("player")]
    tablet = fixture.station.tablet if fixture.station else None
    if not tablet and (unable := next((player for player in players if not player.user_id), None)):
        raise Refused(_("%(name)s has no account, and so cannot play online.") % {"name": unable.name})
    variant = variant_for(game, fixture.variant, len(players)) or fixture.variant
    options = season.options_for(game, variant)
    fixture.match = lobby.open_fixture(
        game, variant, players, club=season.club, pace=season.pace, options=options
    )
    if CATALOGUE[game].help:
        helped = season.entries.filter(helped=True).values("player")
        fixture.match.seats.filter(player__in=helped).update(helped=True)
    fixture.online = True
    fixture.save(update_fields=["match", "online"])
    if tablet:  # a latecomer's seat is kept on it, since the rules must know from the start who shares one
        late = fixture.seats.exclude(waiting_at__gte=timezone.now() - STILL_WAITING).values("player")
        fixture.match.seats.filter(player__in=late).update(device=devices.device_of_tablet(tablet))
    seat_where_checked_in(fixture.match)
    lobby.start(fixture.match)
    ends_at = Round.objects.values_list("ends_at", flat=True).get(pk=fixture.round_id)
    if ends_at and ends_at > timezone.now():  # a table that the organiser starts after "Time" plays on
        _tell_the_end(fixture, ends_at - timezone.now())
