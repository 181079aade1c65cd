"""Who is here, and who sits where. A table that has started is left alone."""

from collections.abc import Collection

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused, members_of
from games.rules import variant_for
from leagues.actions.locking import changing_round
from leagues.actions.schedule import replan
from leagues.models import Attendance, Fixture, Round

Status = Attendance.Status


def take_attendance(
    round_: Round, here: Collection[int], away_as: str = Status.EXCUSED, in_process: bool = False
) -> None:
    """Before the round, everyone is seated anew. Once it has begun, the tables only shrink and grow."""
    with changing_round(round_):
        known = set(round_.attendances.values_list("player", flat=True))
        entrants = set(round_.season.entries.active().values_list("player", flat=True))
        Attendance.objects.bulk_create(
            Attendance(round=round_, player_id=player, status=Status.EXCUSED) for player in entrants - known
        )
        arrivals = []
        for attendance in round_.attendances.select_related("fixture"):
            if attendance.fixture and not attendance.fixture.is_unplayed:
                continue
            if attendance.player_id not in here:
                if not attendance.is_away or attendance.can_come:
                    _unseat(attendance, Status.EXCUSED if attendance.can_come is False else away_as)
            elif attendance.is_away:
                _unseat(attendance, Status.BYE)
                arrivals.append(attendance)
            elif attendance.can_come is False:
                round_.attendances.filter(pk=attendance.pk).update(can_come=None)
        if round_.status == Round.Status.BEGUN:
            for attendance in arrivals:
                _seat_where_there_is_room(attendance)
            break_up_short_tables(round_)
    if round_.status == Round.Status.PLANNED:
        replan(round_.season, in_process)


def mark_away(round_: Round, player: Player, status: str) -> None:
    """The table plays without them, and a lone player gets a bye. `status` may also be a bye."""
    with changing_round(round_):
        _unseat(_movable(round_, player), status)
        break_up_short_tables(round_)


def move(round_: Round, player: Player, table: int | None) -> None:
    """To the table of that number, or with None to a new one."""
    with changing_round(round_):
        attendance = _movable(round_, player)
        fixture = round_.fixtures.unplayed().filter(number=table).first() if table else _new_table(attendance)
        if fixture is None:
            raise Refused(_("That table has started, or is no longer there."))
        if not can_play(round_, max(3, fixture.seats.exclude(player=player).count() + 1)):
            raise Refused(_("%(table)s is full.") % {"table": fixture})
        _seat(attendance, fixture)
        round_.fixtures.unplayed().filter(seats=None).delete()


def substitute(round_: Round, player: Player, replaced: Player) -> None:
    """Two who both have seats change places. Otherwise the one who is replaced is excused."""
    with changing_round(round_):
        incoming, outgoing = _movable(round_, player), _movable(round_, replaced)
        fixture, seat = outgoing.fixture, outgoing.seat
        if fixture is None or player == replaced:
            raise Refused(_("Pick someone else who has a seat."))
        if incoming.fixture:
            _seat(outgoing, incoming.fixture, incoming.seat)
        else:
            _unseat(outgoing, Status.EXCUSED)
        _seat(incoming, fixture, seat)


def answer(round_: Round, player: Player, can_come: bool) -> None:
    """A player's own word. It takes effect when the round is re-planned or begins."""
    with changing_round(round_):
        if round_.status != Round.Status.PLANNED:
            raise Refused(_("This round has begun. Please tell the organiser."))
        round_.attendances.filter(player=player).update(can_come=can_come)


def excuse_those_gone(round_: Round) -> None:
    """Those who withdrew, left the club or said that they cannot come. No round waits for them."""
    members = set(members_of(round_.season.club).values_list("player", flat=True))
    members -= set(round_.season.entries.filter(withdrawn=True).values_list("player", flat=True))
    for attendance in round_.attendances.exclude(status__in=Attendance.AWAY).select_related("fixture"):
        is_gone = attendance.player_id not in members or attendance.can_come is False
        if is_gone and (attendance.fixture is None or attendance.fixture.is_unplayed):
            _unseat(attendance, Status.EXCUSED)
    break_up_short_tables(round_)


def break_up_short_tables(round_: Round) -> None:
    for fixture in round_.fixtures.unplayed().annotate(size=Count("seats")):
        if not can_play(round_, fixture.size):
            fixture.seats.update(status=Status.BYE)
            fixture.delete()


def can_play(round_: Round, size: int) -> bool:
    return variant_for(round_.game, round_.variant, size) is not None


def _movable(round_: Round, player: Player) -> Attendance:
    attendance = round_.attendances.get_or_create(player=player, defaults={"status": Status.EXCUSED})[0]
    if attendance.fixture and (attendance.fixture.match_id or attendance.fixture.result_id):
        raise Refused(_("%(name)s's table has already started.") % {"name": player.name})
    return attendance


def _new_table(attendance: Attendance) -> Fixture:
    round_ = attendance.round
    last = round_.fixtures.aggregate(last=Max("number", default=0))["last"]
    return round_.fixtures.create(
        number=last + 1, division=_division(attendance), online=round_.season.online
    )


def _division(attendance: Attendance) -> int:
    entry = attendance.round.season.entries.filter(player=attendance.player_id).first()
    return entry.division if entry else 1


def _seat_where_there_is_room(attendance: Attendance) -> None:
    round_ = attendance.round
    tables = round_.fixtures.unplayed().filter(division=_division(attendance)).annotate(size=Count("seats"))
    smallest = tables.order_by("size", "number").first()
    if smallest and not round_.is_final and can_play(round_, smallest.size + 1):
        _seat(attendance, smallest)


def _seat(attendance: Attendance, fixture: Fixture, seat: int | None = None) -> None:
    attendance.seat = (
        fixture.seats.aggregate(last=Max("seat", default=-1))["last"] + 1 if seat is None else seat
    )
    attendance.fixture, attendance.status = fixture, Status.PLAYING
    _save(attendance)


def _unseat(attendance: Attendance, status: str) -> None:
    attendance.fixture, attendance.status = None, status
    _save(attendance)


def _save(attendance: Attendance) -> None:
    if attendance.can_come == attendance.is_away:  # what the organiser sees beats what the player said
        attendance.can_come = None
    attendance.save()
