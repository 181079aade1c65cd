"""Keeps a round's tables true to their results, when those are entered late or corrected.

Call these with the season locked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from games import results
from games.models import Result, ResultChange
from leagues.actions import seating
from leagues.models import Attendance, Fixture, Report, Round

Status = Attendance.Status


class Move(NamedTuple):
    """The round has `player` at `table`, but they sat at the corrected one. `swapped` went the other way."""

    player: Player
    table: Fixture
    swapped: Player | None

    @property
    def question(self) -> str:
        words = {"name": self.player.name, "table": self.table, "other": self.swapped}
        if self.swapped:
            message = _(
                "%(name)s is at another table in this round. Did %(name)s and %(other)s swap? "
                "Then %(other)s gets %(name)s's place at %(table)s."
            )
        else:
            message = _("%(name)s is at another table in this round. Take %(name)s out of %(table)s?")
        return message % words


class AtAnotherTable(Refused):
    """Asks before a correction changes a second table. To agree, send it again with `key`."""

    def __init__(self, moves: Sequence[Move]) -> None:
        super().__init__(" ".join(move.question for move in moves))
        self.key = " ".join(
            f"{move.player.pk}-{move.table.pk}-{move.swapped and move.swapped.pk}" for move in moves
        )


def table_of(result: Result) -> Fixture | None:
    fixtures = Fixture.objects.select_related("round__season__league__club")
    return fixtures.filter(Q(result=result) | Q(match__result=result)).first()


def former_table_of(result: Result) -> Fixture | None:
    """The table from which it was last set aside."""
    change = result.changes.filter(kind=ResultChange.Kind.SET_ASIDE).order_by("pk").last()
    fixtures = Fixture.objects.select_related("round__season__league__club")
    return fixtures.filter(pk=change.before["fixture"]).first() if change and change.before else None


def is_free(fixture: Fixture) -> bool:
    """No match is running there, and no result counts."""
    return fixture.outcome.void if fixture.outcome else not fixture.match_id


def add_table(round_: Round, players: Sequence[int], plays: str = "") -> Fixture:
    last = round_.fixtures.aggregate(last=Max("number", default=0))["last"]
    entry = round_.season.entries.filter(player__in=players).order_by("division").first()
    return round_.fixtures.create(number=last + 1, division=entry.division if entry else 1, plays=plays)


def give_result(fixture: Fixture, result: Result) -> None:
    """An online table points to its match, and a real one to its result."""
    fixture.match, fixture.result = (result.match, None) if result.match_id else (None, result)
    fixture.online, fixture.called_off = bool(result.match_id), False
    fixture.save(update_fields=["match", "result", "online", "called_off"])
    fixture.reports.filter(status=Report.Status.WAITING).update(status=Report.Status.DISMISSED)


def set_aside(fixture: Fixture, by: Player | None = None, reason: str = "") -> None:
    """Takes a void result off its table. The log keeps which table, so that restoring can put it back."""
    if fixture.outcome:
        kind = ResultChange.Kind.SET_ASIDE
        with results.changing(fixture.outcome, kind, by, reason, was={"fixture": fixture.pk}):
            Fixture.objects.filter(pk=fixture.pk).update(match=None, result=None)


def put_back(result: Result, fixture: Fixture, by: Player | None, reason: str) -> bool:
    """Undoes `set_aside`, unless the table has other players or another result by now."""
    seated, placed = (set(rows.values_list("player", flat=True)) for rows in (fixture.seats, result.placings))
    if not is_free(fixture) or seated != placed:
        return False
    set_aside(fixture, by, reason)
    give_result(fixture, result)
    return True


def seat_from_sheet(fixture: Fixture, players: Sequence[int]) -> None:
    """Those who were not on the sheet are excused."""
    attendances = fixture.round.attendances
    elsewhere = attendances.filter(player__in=players, fixture__called_off=False).exclude(fixture=fixture)
    if taken := elsewhere.select_related("player").first():
        raise Refused(_("%(name)s was at another table in this round.") % {"name": taken.player.name})
    fixture.seats.exclude(player__in=players).update(fixture=None, status=Status.EXCUSED)
    seated = set(fixture.seats.values_list("player", flat=True))
    for player in players:
        if player not in seated:
            _seat(fixture, player)


def exchange(fixture: Fixture, came: Sequence[int], gone: Sequence[int], agreed: str) -> list[Move]:
    """Each who came takes the seat of one who is gone, in order. Returns what changed at other tables."""
    attendances = fixture.round.attendances.select_related("player", "fixture")
    leaving = {each.player_id: each for each in attendances.filter(player__in=gone)}
    elsewhere = {each.player_id: each for each in attendances.filter(player__in=came).exclude(fixture=None)}
    replaced = {player: leaving.get(other) for player, other in zip(came, gone, strict=False)}
    moves = []
    for player in came:
        if (arriving := elsewhere.get(player)) and arriving.fixture:
            if arriving.fixture.match_id:
                words = {"name": arriving.player.name, "table": arriving.fixture}
                raise Refused(_("%(name)s played online at another table in this round: %(table)s.") % words)
            other = replaced.get(player)
            moves.append(Move(arriving.player, arriving.fixture, other.player if other else None))
    if moves and (question := AtAnotherTable(moves)).key != agreed:
        raise question

    attendances.filter(player__in=gone).update(fixture=None, status=Status.EXCUSED)
    for player in came:
        other = replaced.get(player)
        _seat(fixture, player, other.seat if other else None)
    for move in moves:
        if move.swapped:
            _seat(move.table, move.swapped.pk, elsewhere[move.player.pk].seat)
    if any(move.table.is_unplayed and not move.swapped for move in moves):
        seating.break_up_short_tables(fixture.round)
    return moves


def _seat(fixture: Fixture, player: int, seat: int | None = None) -> None:
    if seat is None:
        seat = fixture.seats.aggregate(last=Max("seat", default=-1))["last"] + 1
    seated = {"fixture": fixture, "seat": seat, "status": Status.PLAYING, "can_come": None}
    fixture.round.attendances.update_or_create(player_id=player, defaults=seated)
