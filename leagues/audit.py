"""Checks rooms, the choices kept for imports, and the sittings of evenings and cups against their results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import F

from games.models import Placing
from leagues.cups.bracket import draw_of
from leagues.models import Attendance, Cup, Fixture, Heat, ImportChoices, KeptApart, Season, Station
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


def faults_of_import_choices() -> list[str]:
    def is_sound(answers: object) -> bool:
        return isinstance(answers, dict) and all(
            key.partition(":")[0] in ImportChoices.TOPICS and isinstance(answer, str)
            for key, answer in answers.items()
        )

    kept = ImportChoices.objects.order_by("pk").values_list("pk", "answers")
    return [
        f"Import choices {pk}: they are not answers to an import's questions"
        for pk, answers in kept
        if not is_sound(answers)
    ]


def faults_of_rooms() -> list[str]:
    alone = KeptApart.objects.filter(player=F("other"))
    strays = Station.objects.exclude(tablet=None).exclude(tablet__club=F("room__club"))
    return [
        f"Room {pair.room_id}: player {pair.player_id} is kept apart from themselves" for pair in alone
    ] + [f"Room {station.room_id}: station {station.pk} has another club's tablet" for station in strays]


def faults_of_cups() -> list[str]:
    cups = Season.objects.filter(format=Season.Format.CUP).order_by("pk")
    found = [f"Cup {season.pk}: its rules are missing" for season in cups.filter(cup=None)]
    for season in cups.exclude(cup=None):
        found += [f"Cup {season.pk}: {fault}" for fault in _faults_of(season.cup)]
    return found


def _faults_of(cup: Cup) -> Iterator[str]:
    if _has_repeats(cup.season.entries.values_list("seed", flat=True)):
        yield "two players have the same seed"
    stages: dict[int, list[Heat]] = defaultdict(list)
    for heat in cup.heats.all():
        stages[heat.stage].append(heat)
    still_in = {seed for heat in stages.get(1, []) for seed in heat.seeds}
    draw = draw_of(len(still_in), cup.season.table_size, cup.advance)
    for number, heats in stages.items():
        tables = sum(heat.kind == Heat.Kind.MAIN for heat in heats)
        if number > len(draw) or tables != len(draw[number - 1].tables):
            yield f"stage {number} has other tables than its draw"
        if _has_repeats(seed for heat in heats for seed in heat.seeds):
            yield f"stage {number} has a player twice"
        in_stage = {
            seed for heat in heats if heat.kind != Heat.Kind.CONSOLATION for seed in heat.seeds if seed
        }
        if not in_stage <= still_in:
            yield f"stage {number} has a player who was out"
        still_in = in_stage


def _has_repeats(seeds: Iterable[int | None]) -> bool:
    return any(count > 1 for seed, count in Counter(seeds).items() if seed)
