"""A season's rounds with their tables and players, for the API and the export. Three queries."""

from collections import defaultdict
from typing import NamedTuple

from accounts.models import Player
from leagues.models import Attendance, Fixture, Round, Season
from leagues.standings import RESULT_ID


class Table(NamedTuple):
    fixture: Fixture
    result_id: int | None
    players: list[Player]  # in seat order


class Sitting(NamedTuple):
    round: Round
    tables: list[Table]
    without_a_seat: list[Player]  # of those who are there


def timetable_of(season: Season) -> list[Sitting]:
    sittings = {each.pk: Sitting(each, [], []) for each in season.rounds.all()}
    seated = defaultdict(list)
    for each in Attendance.objects.filter(round__season=season).select_related("player"):
        if each.fixture_id:
            seated[each.fixture_id].append(each.player)
        elif each.status == Attendance.Status.BYE:
            sittings[each.round_id].without_a_seat.append(each.player)
    fixtures = Fixture.objects.filter(round__season=season).select_related("heat")
    for fixture in fixtures.annotate(outcome_id=RESULT_ID):
        fixture.round = sittings[fixture.round_id].round
        sittings[fixture.round_id].tables.append(Table(fixture, fixture.outcome_id, seated[fixture.pk]))
    return list(sittings.values())
