"""A cup as it stands. Who advances is derived from the results, but a stage that has begun keeps its draw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Placing
from leagues import planning
from leagues.models import Attendance, Cup, Entry, Fixture, Heat, Round, Season
from leagues.planning.cup import plan_cup
from leagues.planning.tables import table_sizes

Kind = Heat.Kind


@dataclass
class Spot:
    """One line of a table. Without a player it says where one will come from, or else stays empty."""

    player: Player | None = None
    seed: int | None = None  # 1 is the best
    source: str = ""
    place: int | None = None  # None: no result yet, or not there for it
    is_gone: bool = False
    is_away: bool = False
    goes_on: bool = False
    note: str = ""

    @property
    def is_here(self) -> bool:
        return self.player is not None and not (self.is_gone or self.is_away)


@dataclass
class Table:
    kind: str
    number: int
    title: str
    spots: list[Spot]
    heat: Heat | None = None
    is_decided: bool = False
    is_final: bool = False  # of the cup, or of the consolation cup
    note: str = ""

    @property
    def fixture(self) -> Fixture | None:
        return self.heat.fixture if self.heat else None

    @property
    def finishers(self) -> list[Spot]:
        """Best first. Of those who are level, the better seed."""
        placed = [spot for spot in self.spots if spot.place]
        return sorted(placed, key=lambda spot: (spot.place, spot.seed))

    @property
    def going_on(self) -> list[Player]:
        return [spot.player for spot in self.finishers if spot.player and spot.goes_on]

    @property
    def lines(self) -> list[Spot]:
        return self.finishers + [s for s in self.spots if not s.place and (s.player or s.source)]


@dataclass
class Stage:
    number: int
    title: str
    tables: list[Table]
    byes: list[Spot]
    consolation: list[Table] = field(default_factory=list)
    is_drawn: bool = False  # all stages before it are decided
    is_past: bool = False  # a later one has begun

    @property
    def all_tables(self) -> list[Table]:
        return self.tables + self.consolation

    @property
    def spots(self) -> list[Spot]:
        """Of the cup itself, without the consolation cup."""
        return self.byes + [spot for table in self.tables for spot in table.spots]

    @property
    def takes_several_sittings(self) -> bool:
        return len({table.fixture.round_id for table in self.all_tables if table.fixture}) > 1

    @property
    def is_decided(self) -> bool:
        return self.is_past or (self.is_drawn and all(table.is_decided for table in self.all_tables))


@dataclass
class Bracket:
    cup: Cup
    stages: list[Stage]

    @property
    def current(self) -> Stage | None:
        return next((stage for stage in self.stages if not stage.is_decided), None)

    @property
    def is_finished(self) -> bool:
        return self.current is None

    @property
    def by_fixture(self) -> dict[int, Table]:
        return {t.fixture.pk: t for stage in self.stages for t in stage.all_tables if t.fixture}

    @property
    def consolation_winners(self) -> list[Player]:
        return [player for table in self.stages[-1].consolation[:1] for player in table.going_on]


def bracket_of(season: Season) -> Bracket:
    return _Reader(season).read()


def draw_of(players: int, table_size: int, advance: int) -> list[planning.Round]:
    """Withdrawals can leave a cup with fewer players than the planner takes."""
    return plan_cup(players, table_size, advance) if players > 1 else [planning.Round([[0] * players])]


def consolation_sizes(players: int, table_size: int) -> list[int]:
    return sorted(table_sizes(players, range(2, table_size + 1), None), reverse=True)


class _Reader:
    """Walks through the stages once, in a fixed number of queries."""

    def __init__(self, season: Season) -> None:
        self.season, self.cup = season, season.cup
        entries = season.entries.exclude(seed=None).select_related("player").order_by("seed")
        self.entries: dict[int | None, Entry] = {entry.seed: entry for entry in entries}
        staying = season.entries.filter(withdrawn=False) if season.closed_at else season.entries.active()
        if season.closed_at:  # whoever had left the club by then stays out, or a walkover would be undone
            left = season.club.memberships.filter(left_at__lte=season.closed_at)
            staying = staying.exclude(player__in=left.values("player"))
        self.staying = set(staying.values_list("player", flat=True))

        heats = self.cup.heats.select_related("round", "fixture__result", "fixture__match__result")
        heats = heats.defer("fixture__match__state", "fixture__match__minds")
        self.heats = {(heat.stage, heat.kind, heat.number): heat for heat in heats}
        self.begun = max((heat.stage for heat in self.heats.values() if heat.has_begun), default=0)
        outcomes = [heat.fixture.outcome for heat in self.heats.values() if heat.fixture]
        self.places: dict[int, dict[int, int]] = defaultdict(dict)
        for placing in Placing.objects.filter(result__in=[each for each in outcomes if each]):
            self.places[placing.result_id][placing.player_id] = placing.place

        absences = Attendance.objects.filter(round__season=season).not_expected()
        self.away = set(absences.values_list("round", "player"))
        self.next_sitting = season.rounds.filter(status=Round.Status.PLANNED).first()
        self.merit: dict[int | None, Fraction] = defaultdict(Fraction)  # by seed

    def read(self) -> Bracket:
        if self.begun:
            seeds = [seed for heat in self.heats.values() if heat.stage == 1 for seed in heat.seeds]
        else:
            seeds = [seed for seed, entry in self.entries.items() if entry.player_id in self.staying]
        draw = draw_of(len(seeds), self.season.table_size, self.cup.advance)
        slots = {slot: self._spot(seed) for slot, seed in enumerate(seeds)}
        stages: list[Stage] = []
        for number, drawn in enumerate(draw, 1):
            stage = self._stage(number, len(draw), drawn, slots)
            stage.is_drawn = not stages or stages[-1].is_decided
            if self.cup.consolation and stages:
                stage.consolation = self._consolation(stage, is_last=number == len(draw))
            if stage.is_drawn:
                self._decide(stage)
            slots = self._next_slots(stage, drawn)
            stages.append(stage)
        for stage, following in pairwise(stages):
            _mark_who_goes_on(stage, following, self.cup.advance)
        for final in (stages[-1].tables[0], *stages[-1].consolation[:1]):
            final.is_final = True
            for spot in final.finishers:
                spot.goes_on = spot.place == final.finishers[0].place
        return Bracket(self.cup, stages)

    def _spot(self, seed: int | None) -> Spot:
        if entry := self.entries.get(seed):
            return Spot(entry.player, seed, is_gone=entry.player_id not in self.staying)
        return Spot()

    def _stage(self, number: int, last: int, drawn: planning.Round, slots: dict[int, Spot]) -> Stage:
        def spots(kind: str, table: int, its_slots: Sequence[int]) -> list[Spot]:
            if number <= self.begun:
                return [self._spot(seed) for seed in self.heats[number, kind, table].seeds]
            return [slots[slot] for slot in its_slots]

        if number == last:
            title, name = _("Final"), _("Final")
        elif number == last - 1 and len(drawn.tables) == 2:
            title, name = _("Semi-finals"), _("Semi-final %(number)d")
        elif number == 1:
            title, name = _("Heats"), _("Heat %(number)d")
        else:
            title, name = _("Stage %(stage)d") % {"stage": number}, _("Heat %(stage)d.%(number)d")
        tables = [
            Table(Kind.MAIN, n, name % {"stage": number, "number": n}, spots(Kind.MAIN, n, table))
            for n, table in enumerate(drawn.tables, 1)
        ]
        return Stage(number, title, tables, spots(Kind.BYES, 1, drawn.byes), is_past=number < self.begun)

    def _consolation(self, stage: Stage, is_last: bool) -> list[Table]:
        """Everyone who is out plays in every stage, with those who have done about as well."""
        size = self.season.table_size
        if stage.number <= self.begun:
            heats = [h for h in self.heats.values() if (h.stage, h.kind) == (stage.number, Kind.CONSOLATION)]
            groups = [[self._spot(seed) for seed in heat.seeds] for heat in heats]
        elif stage.is_drawn:
            still_in, sitting = (
                {spot.seed for spot in stage.spots},
                self.next_sitting and self.next_sitting.pk,
            )
            out = [
                self._spot(seed)
                for seed, entry in self.entries.items()
                if seed not in still_in
                and entry.player_id in self.staying
                and (sitting, entry.player_id) not in self.away
            ]
            out.sort(key=lambda spot: -self.merit[spot.seed])
            groups = [[out.pop(0) for _seat in range(n)] for n in consolation_sizes(len(out), size)]
        else:
            count = max(0, len(self.staying) - len(stage.spots))
            groups = [[Spot() for _seat in range(n)] for n in consolation_sizes(count, size)]
        tables = [
            Table(Kind.CONSOLATION, n, _("Consolation %(number)d") % {"number": n}, spots)
            for n, spots in enumerate(groups, 1)
        ]
        if tables and is_last:
            tables[0].title = _("Consolation final")
        return tables

    def _decide(self, stage: Stage) -> None:
        for table in stage.all_tables:
            table.heat = self.heats.get((stage.number, table.kind, table.number))
        for tables in (stage.tables, stage.consolation):
            self._follow_swaps(tables)
        for table in stage.all_tables:
            self._place(table)
            finishers = table.finishers
            for spot in finishers:  # the share of the others that they beat, with a tie as half
                others = [other.place or 0 for other in finishers if other is not spot]
                halves = sum((place > (spot.place or 0)) + (place >= (spot.place or 0)) for place in others)
                self.merit[spot.seed] += Fraction(halves, 2 * len(others)) if others else 1
        for spot in stage.byes:
            self.merit[spot.seed] += 1

    def _places_at(self, table: Table) -> dict[int, int]:
        result = table.fixture.outcome if table.fixture else None
        return self.places[result.pk] if result and not result.void else {}

    def _follow_swaps(self, tables: Sequence[Table]) -> None:
        """A corrected result may say that someone sat at another table of the stage."""
        sat_at = {player: table for table in tables for player in self._places_at(table)}
        for table in tables:
            for spot in list(table.spots):
                if spot.player and (actual := sat_at.get(spot.player.pk, table)) is not table:
                    table.spots.remove(spot)
                    actual.spots.append(spot)

    def _place(self, table: Table) -> None:
        heat, fixture, places = table.heat, table.fixture, self._places_at(table)
        drawn = [(spot, spot.player.pk) for spot in table.spots if spot.player]
        for spot, player in drawn:
            spot.place = places.get(player)
            spot.is_away = not spot.place if places else bool(heat and (heat.round_id, player) in self.away)
            spot.note = _("withdrawn") if spot.is_gone else _("not there") if spot.is_away else ""
        here = [spot for spot in table.spots if spot.is_here]
        if places:
            table.is_decided = True
            return
        has_begun = heat is not None and heat.has_begun
        if fixture and has_begun:
            table.is_decided = fixture.called_off or fixture.outcome is not None
        else:  # until its sitting begins, those who are missing may still come
            table.is_decided = len(here if has_begun else [s for s, _pk in drawn if not s.is_gone]) < 2
        if table.is_decided:
            table.note = _("No result, so all are level.") if len(here) > 1 else _("No match was needed.")
            for spot in here:
                spot.place = 1

    def _next_slots(self, stage: Stage, drawn: planning.Round) -> dict[int, Spot]:
        """Whoever comes n-th at a table goes on in the place of its n-th seed."""
        slots = {
            slot: Spot() if spot.is_gone else Spot(spot.player, spot.seed, spot.source)
            for slot, spot in zip(drawn.byes, stage.byes, strict=True)
        }
        for table, its_slots in zip(stage.tables, drawn.tables, strict=True):
            best = [spot for spot in table.finishers if not spot.is_gone]
            for place, slot in enumerate(its_slots[: self.cup.advance], 1):
                if table.is_decided:
                    slots[slot] = self._spot(best.pop(0).seed) if best else Spot()
                else:
                    words = _("Place %(place)d, %(table)s") if place > 1 else _("Winner, %(table)s")
                    slots[slot] = Spot(source=words % {"place": place, "table": table.title})
        return slots


def _mark_who_goes_on(stage: Stage, following: Stage, advance: int) -> None:
    """With the reason, wherever the places alone do not explain it."""
    went_on = {spot.seed for spot in following.spots if spot.player}
    for spot in stage.spots:
        spot.goes_on = spot.seed in went_on
    for table in stage.tables:
        order = [spot for spot in table.finishers if spot.goes_on or not spot.is_gone]
        if table.is_decided and {s.seed for s in order[:advance]} != {
            s.seed for s in table.spots if s.goes_on
        }:
            table.note = _("Corrected after the next stage had begun, so who went through stays as it was.")
        elif len(order) > advance and order[advance - 1].place == order[advance].place:
            table.note = table.note or _("A tie, so the better seed goes through.")
            for spot in order:
                if spot.place == order[advance].place:
                    spot.note = _("seed %(seed)d") % {"seed": spot.seed}
