"""What the projector shows now: one slide, or a few that take turns. In a fixed number of queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Any, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.sorting import name_order
from games.models import Result
from leagues.cups.bracket import Bracket, bracket_of
from leagues.models import Fixture, Round, Season
from leagues.night import Night, Table, night_of
from leagues.points import mean
from leagues.ranking import Standing
from leagues.standings import RESULT_ID, standings

Item = TypeVar("Item")

MOST_FACES = 64  # on one slide: more could not be told apart from the back of the room
STEPS = 3
APPLAUSE = timedelta(minutes=30)  # an evening's podium stays this long, even if the next evening is due
SECONDS = {"tables": 15, "standings": 10, "bracket": 15, "podium": 40}


@dataclass
class Face:
    """A player's own face, never a borrowed one: that is what a child looks for among all the room's."""

    player: Player
    place: int | None = None
    won: bool = False
    points: Fraction | None = None
    goes_to: Fixture | None = None


@dataclass
class Slide:
    kind: str  # names its template
    key: str  # while this stays the same, a live update leaves the slide and its animations running
    title: str
    content: dict[str, Any]

    @property
    def seconds(self) -> int:
        return SECONDS[self.kind]


@dataclass
class Show:
    slides: list[Slide] = field(default_factory=list)
    timed: Round | None = None  # the sitting whose time is running
    later: Round | None = None  # the next evening, while it is too early for its tables


def show_of(season: Season, only_leaders: bool = False) -> Show:
    rows, rounds = standings(season), list(season.rounds.all())
    bracket = bracket_of(season) if season.is_cup else None
    ranking = _bracket(bracket) if bracket else _standings(season, rows, only_leaders)
    # An adjourned table keeps its round open, so of several that have begun it is the latest.
    latest = next((each for each in reversed(rounds) if each.status != Round.Status.PLANNED), None)
    coming = next((each for each in rounds if each.status == Round.Status.PLANNED), None)

    if bracket and (bracket.is_finished or season.closed_at):
        return Show(_cup_podiums(bracket, rows) + ranking)
    if season.closed_at or (latest and latest.is_final and latest.status == Round.Status.CLOSED):
        return Show(_season_podiums(season, rows) + ranking)
    next_tables = night_of(coming, None) if coming else Night([], [])
    up_next = _tables(coming, next_tables, _("Next: %(round)s") % {"round": coming}) if coming else []
    if latest is None:
        return Show(up_next + ranking)

    goes_on = coming is not None and coming.evening == latest.evening
    if latest.status == Round.Status.CLOSED and not goes_on:
        podium, is_fresh = ([], False) if bracket else _evening_podium(latest, rows)
        if coming and coming.is_near:
            return Show(podium + ranking + up_next if is_fresh else up_next + ranking)
        return Show(podium + ranking, later=coming)

    night = night_of(latest, None)
    tables = _tables(latest, night, str(latest), next_tables.tables if goes_on else ())
    if not latest.ends_at and not goes_on:  # such a round may last for days
        return Show(tables + ranking)
    if night.finished < len(night.tables):
        return Show(tables, timed=latest if latest.ends_at else None)
    if goes_on:
        return Show(tables + up_next + ranking)
    return Show(tables + ranking if bracket else tables)  # standings would give the evening's podium away


def _tables(round_: Round, night: Night, title: str, next_tables: Sequence[Table] = ()) -> list[Slide]:
    goes_to = {seat.player_id: table.fixture for table in next_tables for seat in table.seats}
    waiting = [
        Face(each.player, goes_to=goes_to.get(each.player_id))
        for each in night.everyone
        if not (each.fixture_id or each.is_away or round_.is_final)
    ]
    tables = [(table, _faces_at(table)) for table in night.tables]
    seated = sum(len(faces) for _table, faces in tables)
    if seated + len(waiting) <= MOST_FACES:
        pages = [{"tables": tables, "waiting": waiting}] if tables else []
    else:
        pages = [{"tables": page} for page in _pages(tables, seated)]
        pages += [{"waiting": page} for page in _pages(waiting, len(waiting))]
    return [Slide("tables", f"{round_.pk}-{n}", title, page) for n, page in enumerate(pages)]


def _faces_at(table: Table) -> list[Face]:
    if table.state != "done":
        return [Face(seat.player) for seat in table.seats]
    placings = sorted(table.placings, key=lambda each: (each.place, name_order(each.player.name)))
    return [Face(each.player, each.place, each.won) for each in placings]


def _pages(items: Sequence[Item], faces: int) -> list[Sequence[Item]]:
    """As few as hold that many faces, and about equally full."""
    count = ceil(faces / MOST_FACES)
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


def _ranked(rows: Iterable[Standing]) -> list[tuple[int, list[Standing]]]:
    """By division, without those who have nothing to show yet."""
    ranked = (row for row in rows if row.rank and (row.scores or row.points or row.final_place))
    return [(division, list(group)) for division, group in groupby(ranked, lambda row: row.division)]


def _in_division(season: Season, title: str, division: int) -> str:
    if season.divisions == 1:
        return title
    return _("%(title)s: division %(division)d") % {"title": title, "division": division}


def _standings(season: Season, rows: Sequence[Standing], only_leaders: bool) -> list[Slide]:
    if only_leaders:
        rows = [row for row in rows if row.played and (row.rank or 0) <= STEPS]
    title = _("Leaders") if only_leaders else _("Standings")
    return [
        Slide("standings", f"{division}-{n}", _in_division(season, title, division), {"rows": page})
        for division, ranked in _ranked(rows)
        for n, page in enumerate(_pages(ranked, len(ranked)))
    ]


def _bracket(bracket: Bracket) -> list[Slide]:
    """A large cup leaves out its early stages, and has no bracket while it is too large to be read."""
    stages = bracket.stages
    for first, stage in enumerate(stages):
        if len(stage.spots) <= (MOST_FACES // 2 if stage.is_past else MOST_FACES):
            shown = replace(bracket, stages=stages[first:])
            return [Slide("bracket", "cup", _("The way to the final"), {"bracket": shown})]
        if not stage.is_decided:
            break
    return []


def _podium(key: str, title: str, faces: Iterable[Face]) -> list[Slide]:
    """`faces` come best first. Equals share a step, and the steps that they would have had stay away."""
    on_it = [face for face in faces if face.place and face.place <= STEPS]
    steps = [(place, list(group)) for place, group in groupby(on_it, lambda face: face.place)]
    return [Slide("podium", key, title, {"steps": steps})] if steps else []


def _season_podiums(season: Season, rows: Sequence[Standing]) -> list[Slide]:
    """The top division's comes last."""
    slides = []
    for division, ranked in reversed(_ranked(rows)):
        faces = [Face(row.player, row.rank) for row in ranked if row.played or row.final_place]
        slides += _podium(f"season-{division}", _in_division(season, _("Our champions"), division), faces)
    return slides


def _cup_podiums(bracket: Bracket, rows: Sequence[Standing]) -> list[Slide]:
    if not bracket.is_finished:
        return []
    best = [Face(row.player, row.rank) for row in rows]
    consoled = [Face(player, 1) for player in bracket.consolation_winners]
    return _podium("cup", _("Our champions"), best) + _podium("consolation", _("Consolation cup"), consoled)


def _evening_podium(last: Round, rows: Sequence[Standing]) -> tuple[list[Slide], bool]:
    """By the mean of that evening's matches, so that waiting costs nothing. Also whether it is still news."""
    fixtures = Fixture.objects.filter(round__season=last.season, round__evening=last.evening)
    results = Result.objects.filter(pk__in=fixtures.annotate(outcome_id=RESULT_ID).values("outcome_id"))
    played_at = dict(results.values_list("pk", "played_at"))
    means = []
    for row in rows:
        points = [each.points for each in row.scores if each.kind == "match" and each.source in played_at]
        if points and not row.withdrawn:
            means.append((mean(points), row.player))
    means.sort(key=lambda each: -each[0])
    in_order = [points for points, _player in means]
    faces = [Face(player, in_order.index(points) + 1, points=points) for points, player in means]
    if last.season.has_stations:
        title = _("The best of evening %(evening)d") % {"evening": last.evening}
    else:
        title = _("The best of round %(number)d") % {"number": last.number}
    is_fresh = any(timezone.now() - each < APPLAUSE for each in played_at.values())
    return _podium(f"evening-{last.evening}", title, faces), is_fresh
