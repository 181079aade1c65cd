"""Who is here, and who sits where. A table that has started is left alone."""

from collections.abc import Collection, Sequence

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused, members_of
from leagues.actions.locking import changing_round
from leagues.actions.schedule import replan
from leagues.cups.seating import seat_own_tables
from leagues.models import Attendance, Fixture, KeptApart, Round
from leagues.planning.tables import table_sizes

Status = Attendance.Status


def take_attendance(
    round_: Round, here: Collection[int], away_as: str = Status.EXCUSED, in_process: bool = False
) -> None:
    """For a whole list of who is here. A page, which may be out of date, uses `change_attendance`."""
    gone = set(round_.attendances.values_list("player", flat=True)) | _entrants(round_)
    change_attendance(round_, here, gone - set(here), away_as, in_process)


def change_attendance(
    round_: Round,
    came: Collection[int],
    went: Collection[int],
    away_as: str = Status.EXCUSED,
    in_process: bool = False,
) -> list[Attendance]:
    """Before the round, everyone is seated anew. Once it has begun, only latecomers and byes move.

    Returns those of `went` who stay, since their table has started. An evening has one attendance, so
    this holds for its later sittings too.
    """
    with changing_round(round_):
        staying = note_attendance(round_, came, went, away_as)
        later = list(
            round_.season.rounds.filter(
                evening=round_.evening, sitting__gt=round_.sitting, status=Round.Status.PLANNED
            )
        )
        for sitting in later:
            note_attendance(sitting, came, went)
    if later or round_.status == Round.Status.PLANNED or round_.season.is_cup:
        replan(round_.season, in_process, round_.evening)
    return staying


def note_attendance(
    round_: Round, came: Collection[int], went: Collection[int], away_as: str = Status.EXCUSED
) -> list[Attendance]:
    """For one round, and with no new plan."""
    with changing_round(round_):
        for player in _not_listed(round_) & {*came, *went}:
            round_.attendances.create(player_id=player, status=Status.EXCUSED)
        staying = []
        for attendance in round_.attendances.filter(player__in=went).select_related("fixture", "player"):
            if attendance.fixture and (attendance.fixture.match_id or attendance.fixture.result_id):
                staying.append(attendance)
            elif not attendance.is_away or attendance.can_come:
                unseat(attendance, Status.EXCUSED if attendance.can_come is False else away_as)
        ticked = round_.attendances.filter(player__in=came)
        ticked.filter(can_come=False).update(can_come=None)
        latecomers = list(ticked.filter(status__in=Attendance.AWAY))
        if round_.status == Round.Status.BEGUN:
            break_up_short_tables(round_)
            _seat_latecomers(round_, latecomers)
        else:
            for attendance in latecomers:
                unseat(attendance, Status.BYE)
    return staying


def seat_those_expected(round_: Round) -> None:
    """As a round begins: those who can come after all, or are back in the club, and whom the plan lacks."""
    for player in _not_listed(round_):
        round_.attendances.create(player_id=player)
    unseated = round_.attendances.filter(fixture=None, player__in=_entrants(round_))
    _seat_latecomers(round_, [each for each in unseated.exclude(status=Status.BYE) if each.is_expected])


def mark_away(round_: Round, player: Player, status: str) -> None:
    """The table plays without them, and a lone player gets a bye. `status` may also be a bye."""
    with changing_round(round_):
        unseat(movable(round_, player), status)
        break_up_short_tables(round_)
        if status == Status.BYE:  # the planner keeps an absence, but not a bye
            _mark_seated_by_hand(round_)


def move(round_: Round, player: Player, table: int | None) -> None:
    """To the table of that number, or with None to a new one."""
    check_moves_allowed(round_)
    with changing_round(round_):
        attendance = movable(round_, player)
        if table:
            fixture = round_.fixtures.unplayed().filter(number=table).first()
        else:
            fixture = _new_table(round_, _divisions(round_).get(player.pk, 1))
        if fixture is None:
            raise Refused(_("That table has started, or is no longer there."))
        if fixture.seats.exclude(player=player).count() >= fixture.most_seats:
            raise Refused(_("%(table)s is full.") % {"table": fixture})
        seat_at(attendance, fixture)
        round_.fixtures.unplayed().filter(seats=None).delete()
        _mark_seated_by_hand(round_)


def substitute(round_: Round, player: Player, replaced: Player) -> None:
    """Two who both have seats change places. Otherwise the one who is replaced is excused."""
    check_moves_allowed(round_)
    with changing_round(round_):
        incoming, outgoing = movable(round_, player), movable(round_, replaced)
        fixture, seat = outgoing.fixture, outgoing.seat
        if fixture is None or player == replaced:
            raise Refused(_("Pick someone else who has a seat."))
        if incoming.fixture:
            seat_at(outgoing, incoming.fixture, incoming.seat)
        else:
            unseat(outgoing, Status.EXCUSED)
        seat_at(incoming, fixture, seat)
        _mark_seated_by_hand(round_)


def check_moves_allowed(round_: Round) -> None:
    if round_.season.is_cup:
        raise Refused(_("In a cup the draw decides who sits where, so nobody can be moved."))


def answer(round_: Round, player: Player, can_come: bool) -> None:
    """A player's own word. It takes effect when the round is re-planned or begins."""
    with changing_round(round_):
        if round_.status != Round.Status.PLANNED:
            raise Refused(_("This round has begun. Please tell the organiser."))
        evening = round_.season.rounds.filter(evening=round_.evening, status=Round.Status.PLANNED)
        player.attendances.filter(round__in=evening).update(can_come=can_come)


def excuse_those_gone(round_: Round) -> None:
    """Those who withdrew, left the club or said that they cannot come. No round waits for them."""
    members = set(members_of(round_.season.club).values_list("player", flat=True))
    members -= set(round_.season.entries.filter(withdrawn=True).values_list("player", flat=True))
    for attendance in round_.attendances.exclude(status__in=Attendance.AWAY).select_related("fixture"):
        is_gone = attendance.player_id not in members or attendance.can_come is False
        if is_gone and (attendance.fixture is None or attendance.fixture.is_unplayed):
            unseat(attendance, Status.EXCUSED)
    break_up_short_tables(round_)


def break_up_short_tables(round_: Round) -> None:
    for fixture in round_.fixtures.unplayed().annotate(size=Count("seats")):
        if not fixture.can_seat(fixture.size):
            fixture.seats.update(status=Status.BYE, pinned=False)
            fixture.delete()


def can_play(round_: Round, size: int) -> bool:
    return Fixture(round=round_).can_seat(size)


def _mark_seated_by_hand(round_: Round) -> None:
    Round.objects.filter(pk=round_.pk, status=Round.Status.PLANNED).update(seating=Round.Seating.BY_HAND)


def movable(round_: Round, player: Player) -> Attendance:
    attendance = round_.attendances.get_or_create(player=player, defaults={"status": Status.EXCUSED})[0]
    if attendance.fixture and (attendance.fixture.match_id or attendance.fixture.result_id):
        raise Refused(_("%(name)s's table has already started.") % {"name": player.name})
    return attendance


def _entrants(round_: Round) -> set[int]:
    return set(round_.season.entries.active().values_list("player", flat=True))


def _not_listed(round_: Round) -> set[int]:
    return _entrants(round_) - set(round_.attendances.values_list("player", flat=True))


def _divisions(round_: Round) -> dict[int, int]:
    """By player. A substitute from outside the season has none, and counts for the first."""
    return dict(round_.season.entries.values_list("player", "division"))


def _new_table(round_: Round, division: int) -> Fixture:
    last = round_.fixtures.aggregate(last=Max("number", default=0))["last"]
    return round_.fixtures.create(number=last + 1, division=division, online=round_.season.online)


def _seat_latecomers(round_: Round, latecomers: Sequence[Attendance]) -> None:
    """With their division's byes, who go first, at tables of their own. The rest join others, or get byes."""
    byes = list(round_.attendances.filter(status=Status.BYE).order_by("pk"))
    for attendance in latecomers:
        unseat(attendance, Status.BYE)
    if round_.season.has_stations:
        fill_free_seats(round_)
    if round_.is_final or round_.season.has_stations:
        return
    divisions = _divisions(round_)
    for division in sorted({divisions.get(each.player_id, 1) for each in latecomers}):
        waiting = [each for each in (*byes, *latecomers) if divisions.get(each.player_id, 1) == division]
        for size in table_sizes(len(waiting), round_.season.sizes, _spare_tables(round_)):
            fixture = _new_table(round_, division)
            for seat in range(size):
                seat_at(waiting.pop(0), fixture, seat)
        while waiting and (table := _table_with_room(round_, division, for_the_last=len(waiting) == 1)):
            seat_at(waiting.pop(0), table)


def fill_free_seats(sitting: Round) -> None:
    """With those who wait. A box is in play once its sitting has begun, and a tablet once its match has."""
    if sitting.season.is_cup:
        seat_own_tables(sitting)
        return
    tables = sitting.fixtures.unplayed().exclude(station=None).select_related("station")
    if sitting.status != Round.Status.PLANNED:
        tables = tables.filter(online=True)
    apart = set(KeptApart.objects.filter(room__club=sitting.season.club).values_list("player", "other"))
    for table in tables:
        seated = list(table.seats.values_list("player", flat=True))
        for waiting in sitting.attendances.filter(status=Status.BYE, pinned=False).order_by("pk"):
            player = waiting.player_id
            is_welcome = not any({(player, each), (each, player)} & apart for each in seated)
            if is_welcome and len(seated) < table.most_seats:
                seat_at(waiting, table)
                seated.append(player)


def _spare_tables(round_: Round) -> int | None:
    most = round_.season.max_tables
    return most and max(0, most - round_.fixtures.filter(called_off=False).count())


def _table_with_room(round_: Round, division: int, for_the_last: bool) -> Fixture | None:
    """One extra chair saves the last player from sitting out alone, but a season of duels stays one."""
    most = round_.season.table_size
    if for_the_last and most > 2:
        most += 1
    tables = round_.fixtures.unplayed().filter(division=division).annotate(size=Count("seats"))
    smallest = tables.filter(size__lt=most).order_by("size", "number").first()
    return smallest if smallest and can_play(round_, smallest.size + 1) else None


def seat_at(attendance: Attendance, fixture: Fixture, seat: int | None = None) -> None:
    attendance.seat = (
        fixture.seats.aggregate(last=Max("seat", default=-1))["last"] + 1 if seat is None else seat
    )
    attendance.fixture, attendance.status = fixture, Status.PLAYING
    _save(attendance)


def unseat(attendance: Attendance, status: str) -> None:
    attendance.fixture, attendance.status, attendance.pinned = None, status, False
    _save(attendance)


def _save(attendance: Attendance) -> None:
    if attendance.can_come == attendance.is_away:  # what the organiser sees beats what the player said
        attendance.can_come = None
    attendance.save()
