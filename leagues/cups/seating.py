"""Writes a cup's bracket into the sittings that have not begun."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from leagues.actions.locking import changing_season
from leagues.actions.store_round import Place, RoomRound, store_round
from leagues.cups.bracket import Bracket, Stage, Table, bracket_of
from leagues.cups.sittings import PER_EVENING, FreeSittings, fill_sitting
from leagues.models import Attendance, Heat, Round, Season, Station


class Sitting(NamedTuple):
    stage: Stage
    tables: list[tuple[Table, Place]]


def seat_cup(season: Season, new_round: Callable[[Season, int], Round]) -> None:
    """A stage that is not drawn yet gets its sittings without tables, so that its dates are known."""
    with changing_season(season):
        _seed_newcomers(season)
        bracket = bracket_of(season)
        plan = lay_out(season, bracket)
        planned = season.rounds.filter(status=Round.Status.PLANNED)
        for number in sorted(plan.keys() - set(planned.values_list("number", flat=True))):
            _add_sitting(new_round(season, number))
        planned.exclude(number__in=plan).delete()
        heats = _store_draw(bracket)
        for round_ in planned:
            _store_sitting(round_, plan[round_.number], heats)
        last = season.rounds.last()
        season.round_count = last.evening if last else 1
        season.save(update_fields=["round_count"])


def is_behind(season: Season) -> bool:
    """Results have drawn a stage that is not seated yet, or have taken the draw from one that is."""
    drawn = {stage.number for stage in bracket_of(season).stages if stage.is_drawn}
    return drawn != set(season.cup.heats.values_list("stage", flat=True))


def stations_of(season: Season) -> list[Station]:
    return list(Station.objects.filter(room__club=season.club)) if season.cup.in_room else []


def lay_out(season: Season, bracket: Bracket) -> dict[int, Sitting]:
    """The tables that are still to be played, by the numbers of their sittings."""
    rounds = list(season.rounds.prefetch_related("out_of_order"))
    broken = {each.evening: list(each.out_of_order.all()) for each in rounds}  # as of its last sitting
    stations, free = stations_of(season), FreeSittings(rounds, season.sittings)
    plan, evening = {}, 0
    for stage in bracket.stages:
        after = evening if bracket.cup.weekly else 0
        heats = [table.heat for table in stage.all_tables if table.heat and table.heat.has_begun]
        evening = max([evening, *(heat.round.evening for heat in heats if heat.round)])
        waiting = list(_to_play(stage, is_final=stage is bracket.stages[-1]))
        while waiting:
            number = free.take(after)
            evening = max(evening, number // PER_EVENING)
            sizes = [max(2, len(table.spots)) for table in waiting]
            out_of_order = broken.get(number // PER_EVENING, [])
            places = fill_sitting(sizes, stations, season.league.rotation, stage.number, out_of_order)
            plan[number] = Sitting(stage, [(waiting[index], place) for index, place in places.items()])
            waiting = [table for index, table in enumerate(waiting) if index not in places]
    return plan


def seat_own_tables(sitting: Round) -> None:
    """In a cup a latecomer has only one seat: that at the table for which they were drawn."""
    for heat in sitting.heats.filter(fixture__in=sitting.fixtures.unplayed()):
        players = sitting.season.entries.filter(seed__in=[each for each in heat.seeds if each])
        for seed, player in players.values_list("seed", "player"):
            waiting = sitting.attendances.filter(player=player, status=Attendance.Status.BYE)
            waiting.update(
                status=Attendance.Status.PLAYING, fixture=heat.fixture, seat=heat.seeds.index(seed)
            )


def _to_play(stage: Stage, is_final: bool) -> Iterator[Table]:
    """Where the room is short of stations, the final is the last table of all."""
    for table in stage.all_tables[::-1] if is_final else stage.all_tables:
        is_under_way = table.heat and table.heat.has_begun and table.fixture
        if not (stage.is_past or table.is_decided or is_under_way):
            yield table


def _seed_newcomers(season: Season) -> None:
    for entry in season.entries.filter(seed=None).order_by("pk"):
        used = [*season.entries.values_list("seed", flat=True)]
        used += [seed for heat in season.cup.heats.all() for seed in heat.seeds]
        entry.seed = 1 + max(seed or 0 for seed in used)
        entry.save(update_fields=["seed"])


def _add_sitting(round_: Round) -> None:
    """An evening has one attendance, and a broken station stays broken."""
    before = round_.season.rounds.filter(evening=round_.evening).last()
    round_.save()
    if before:
        round_.out_of_order.set(before.out_of_order.all())
        for absence in before.attendances.not_expected():
            round_.attendances.create(player_id=absence.player_id, status=Attendance.Status.EXCUSED)


def _store_draw(bracket: Bracket) -> dict[tuple[int, str, int], Heat]:
    """Heats that have not begun lose their sitting and their table here, and get them anew."""
    stored = {
        (heat.stage, heat.kind, heat.number): heat for heat in bracket.cup.heats.select_related("round")
    }
    begun = max((heat.stage for heat in stored.values() if heat.has_begun), default=0)
    bracket.cup.heats.filter(stage__gt=begun).delete()
    bracket.cup.heats.filter(round__status=Round.Status.PLANNED).update(round=None, fixture=None)
    fresh: list[Heat] = []
    for stage in bracket.stages[begun:]:
        for table in [*stage.all_tables, Table(Heat.Kind.BYES, 1, "", stage.byes)] if stage.is_drawn else ():
            heat = Heat(cup=bracket.cup, stage=stage.number, kind=table.kind, number=table.number)
            heat.seeds = [spot.seed for spot in table.spots]
            fresh.append(heat)
    Heat.objects.bulk_create(fresh)
    return {(heat.stage, heat.kind, heat.number): heat for heat in bracket.cup.heats.all()}


def _store_sitting(round_: Round, sitting: Sitting, heats: Mapping[tuple[int, str, int], Heat]) -> None:
    entrants = list(round_.season.entries.active().values_list("player", flat=True))
    here = set(entrants) - set(round_.attendances.not_expected().values_list("player", flat=True))
    drawn = sitting.tables if sitting.stage.is_drawn else []
    tables, places, numbers = [], [], {}
    for table, place in drawn:
        players = [spot.player.pk for spot in table.spots if spot.player and spot.player.pk in here]
        if len(players) > 1:
            tables.append(players)
            places.append(place)
            numbers[table.kind, table.number] = len(tables)
    plain = round_.fixtures.filter(station=None)
    online = set(plain.filter(online=True).values_list("number", flat=True))
    store_round(round_, {1: RoomRound(tables, sorted(here.difference(*tables)), places)}, entrants)
    if not round_.season.online:  # a table without a station is a real one, unless the organiser changed it
        plain.exclude(number__in=online).update(online=False)
    fixtures = {fixture.number: fixture for fixture in round_.fixtures.all()}
    for table, _place in drawn:
        heat = heats[sitting.stage.number, table.kind, table.number]
        heat.round, heat.fixture = round_, fixtures.get(numbers.get((table.kind, table.number), 0))
        heat.save(update_fields=["round", "fixture"])
