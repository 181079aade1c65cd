"""Checks the sittings of evenings and cups against their results."""

from collections import Counter, defaultdict

from games.models import Placing
from leagues.models import Attendance, Fixture
from leagues.standings import RESULT_ID


def faults_of_sittings() -> list[str]:
    """Other rounds are left out: an older release let a correction change a result's players alone."""
    tables = Fixture.objects.exclude(plays="").annotate(outcome_id=RESULT_ID)
    seated, placed = defaultdict(set), defaultdict(set)
    for table, player in Attendance.objects.filter(fixture__in=tables.values("pk")).values_list(
        "fixture", "player"
    ):
        seated[table].add(player)
    counting = Placing.objects.filter(result__in=tables.values("outcome_id"), result__void=False)
    for result, player in counting.values_list("result", "player"):
        placed[result].add(player)
    found = [
        f"Table {table}: its players are not those of result {result}"
        for table, result in tables.order_by("pk").values_list("pk", "outcome_id")
        if result in placed and placed[result] != seated[table]
    ]
    in_use = Counter(tables.filter(called_off=False).exclude(station=None).values_list("round", "station"))
    return found + [
        f"Round {round_}: station {station} has {count} tables"
        for (round_, station), count in sorted(in_use.items())
        if count > 1
    ]
