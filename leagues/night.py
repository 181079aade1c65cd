"""A round as its pages show it, in a fixed number of queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Max, Prefetch, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.sorting import name_order
from clubs.access import clubs_of
from games.faces import faces_of
from games.live import store
from games.models import Placing, Result, ResultChange
from games.rules.table import outcome
from leagues.cups import bracket
from leagues.models import Attendance, Fixture, Round, Season
from leagues.tables_live import Progress, progress_of


class Face(NamedTuple):
    player: Player
    picture: str
    seat: Attendance | None
    placing: Placing | None


@dataclass
class Table:
    fixture: Fixture
    seats: list[Attendance] = field(default_factory=list)
    result: Result | None = None
    placings: list[Placing] = field(default_factory=list)
    is_adjourned: bool = False
    is_mine: bool = False
    was_called_too_early: bool = False  # time was called before anyone had scored, which voids a match
    progress: Progress | None = None  # while its match runs
    last_change: int = 0  # of its result, so that mending cannot undo another organiser's correction
    in_cup: bracket.Table | None = None

    @property
    def faces(self) -> list[Face]:
        """In seat order, also once there is a result, so that nobody's face moves or changes."""
        seats = {each.player: each for each in self.seats}
        placings = {each.player: each for each in self.placings}
        players = [each for each in seats | placings if each in placings or not placings]
        return [
            Face(player, picture, seats.get(player), placings.get(player))
            for player, picture in zip(players, faces_of(players), strict=True)
        ]

    @property
    def can_be_mended_by_a_tap(self) -> bool:
        return self.result is not None and only_names_winners(self.result, self.placings)

    @property
    def state(self) -> str:
        if self.result:
            return "void" if self.result.void else "done"
        if self.fixture.match_id:
            return "adjourned" if self.is_adjourned else "playing"
        return "called-off" if self.fixture.called_off else "unplayed"

    @property
    def is_finished(self) -> bool:
        return self.state in ("done", "void", "called-off")

    @property
    def winners(self) -> set[int]:
        return {placing.player_id for placing in self.placings if placing.won and self.state == "done"}

    @property
    def key(self) -> str:
        """While this stays the same, a live update leaves an unplayed table, and the taps on it, alone."""
        seats = "-".join(f"{each.player_id}{each.can_come}{bool(each.waiting_at)}" for each in self.seats)
        return f"t{self.fixture.pk}{self.fixture.online}-{seats}"

    @property
    def line_up(self) -> str:
        """Its buttons send this along, so that they cannot act on other players or on another match."""
        return line_up(self.fixture, self.seats)


def only_names_winners(result: Result, placings: Sequence[Placing]) -> bool:
    """So another winner can be tapped, and no score or place is lost."""
    places = {each.place for each in placings if not each.won}
    has_scores = any(each.score is not None for each in placings)
    return not (result.online or result.void or has_scores or len(places) > 1)


def status_in_words(status: str, season: Season) -> str:
    if status == Attendance.Status.BYE and not season.waiting_is_a_bye:
        return _("waiting")
    return str(Attendance.Status(status).label)


def line_up(fixture: Fixture, seats: Iterable[Attendance]) -> str:
    return f"{fixture.match_id or ''}:{sorted(each.player_id for each in seats)}"


@dataclass
class Night:
    tables: list[Table]
    everyone: list[Attendance]  # by name

    def with_status(self, status: str) -> list[Attendance]:
        return [each for each in self.everyone if each.status == status]

    @property
    def byes(self) -> list[Attendance]:
        return self.with_status(Attendance.Status.BYE)

    @property
    def excused(self) -> list[Attendance]:
        return self.with_status(Attendance.Status.EXCUSED)

    @property
    def no_shows(self) -> list[Attendance]:
        return self.with_status(Attendance.Status.NO_SHOW)

    @property
    def has_anyone_without_a_match(self) -> bool:
        called_off = any(table.state == "called-off" for table in self.tables)
        return called_off or any(each.fixture_id is None for each in self.everyone)

    @property
    def expected(self) -> int:
        return sum(each.is_expected for each in self.everyone)

    @property
    def changed_their_minds(self) -> list[Attendance]:
        return [each for each in self.everyone if each.is_expected == each.is_away]

    @property
    def finished(self) -> int:
        return sum(table.is_finished for table in self.tables)

    @property
    def is_all_done(self) -> bool:
        return bool(self.tables) and self.finished == len(self.tables)

    @property
    def has_online_to_start(self) -> bool:
        return any(table.state == "unplayed" and table.fixture.online for table in self.tables)

    @property
    def is_playing_online(self) -> bool:
        return any(table.state == "playing" for table in self.tables)

    @property
    def mine(self) -> Table | None:
        return next((table for table in self.tables if table.is_mine), None)


def night_of(round_: Round, viewer: Player | None) -> Night:
    fixtures = round_.fixtures.select_related("result", "match__result", "station", "heat").defer(
        "match__state", "match__minds"
    )
    tables = {fixture.pk: Table(fixture, result=fixture.outcome) for fixture in fixtures}
    attendances = list(round_.attendances.select_related("player"))
    for attendance in attendances:
        if table := tables.get(attendance.fixture_id or 0):
            table.seats.append(attendance)
            table.is_mine |= attendance.player == viewer

    by_result = {table.result.pk: table for table in tables.values() if table.result}
    for placing in Placing.objects.filter(result__in=by_result).select_related("player"):
        by_result[placing.result_id].placings.append(placing)
    changes = ResultChange.objects.filter(result__in=by_result).order_by().values_list("result")
    for pk, last in changes.annotate(last=Max("pk")):
        by_result[pk].last_change = last
    undecided = {
        table.fixture.match_id: table
        for table in tables.values()
        if table.fixture.match_id and table.state != "done"
    }
    for pk, live in store.load(undecided).items() if undecided else ():
        table = undecided[pk]
        table.is_adjourned = live.table.stop == "adjourned"
        ending = outcome(live.rules, live.table)
        table.was_called_too_early = bool(ending and ending.why_void == "time-before-a-score")
    for pk, progress in progress_of(table.fixture for table in undecided.values()).items():
        tables[pk].progress = progress

    if round_.season.is_cup:
        drawn = bracket.bracket_of(round_.season).by_fixture
        for pk, table in tables.items():
            table.in_cup = drawn.get(pk)

    attendances.sort(key=lambda each: name_order(each.player.name))
    return Night(list(tables.values()), attendances)


def next_fixtures(player: Player) -> list[Attendance]:
    """In each of the player's seasons, the first round that is still ahead of them."""
    mates = Prefetch("fixture__seats", Attendance.objects.select_related("player"))
    ahead = (
        fixtures_of(player)
        .exclude(round__status=Round.Status.CLOSED)
        .filter(fixture__result=None, fixture__match__result=None)
        .exclude(fixture__called_off=True)
        .exclude(round__status=Round.Status.BEGUN, fixture=None)
    )
    first: dict[int, Attendance] = {}
    # Sorted here: with so many columns, Django is slow to write an ORDER BY, and every front page asks.
    for attendance in sorted(ahead.order_by(), key=lambda each: (each.round.starts_at, each.round.number)):
        if not attendance.round.is_overdue or (attendance.fixture and attendance.fixture.match_id):
            first.setdefault(attendance.round.season_id, attendance)
    prefetch_related_objects(list(first.values()), mates)
    return list(first.values())


def fixtures_of(player: Player) -> QuerySet[Attendance]:
    """In the clubs that the player is still in. A final is only for its finalists."""
    return (
        player.attendances.filter(round__season__league__club__in=clubs_of(player))
        .exclude(round__is_final=True, fixture=None)
        .select_related("round__season__league__club", "fixture__match")
        .order_by("round__starts_at", "round__number")
    )
