"""Puts a season of evenings to its planner, in the club's room as it is now."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import ceil

from django.utils.translation import gettext as _

from accounts.turns import stepping_aside
from clubs.members import Refused, members_of
from clubs.models import Club, Membership
from leagues import variants
from leagues.actions.plan_errors import not_planned
from leagues.actions.store_round import Place, RoomRound
from leagues.models import Attendance, Room, Round, Season, Station
from leagues.planning import PlanError, evenings
from leagues.planning.background import plan_apart

OWN_DEVICES_AT_A_TABLE = 4
GONE = -1  # the planner's number for a station that is no longer in the room


def likely_players(club: Club) -> list[int]:
    """Organisers play only in a club that has nobody else."""
    members = members_of(club).values_list("player", flat=True)
    return list(members.filter(role=Membership.Role.MEMBER) or members)


class RoomPlanner:
    def __init__(self, season: Season, entrants: Collection[int]) -> None:
        self._season, self._entrants = season, list(entrants)
        room = Room.objects.filter(club=season.club).first()
        self._stations = list(room.stations.all()) if room else []
        self._numbers = {station.pk: number for number, station in enumerate(self._stations)}
        self._variants = dict(map(variants.split, reversed(season.league.rotation)))
        own = set(room.own_devices.values_list("pk", flat=True)) & set(entrants) if room else set()
        own_table = evenings.Station(evenings.ANY_GAME, OWN_DEVICES_AT_A_TABLE, for_own_devices=True)
        self.request = evenings.EveningsRequest(
            [
                *(evenings.Station(each.game or evenings.ANY_GAME, each.seats) for each in self._stations),
                *[own_table] * ceil(len(own) / OWN_DEVICES_AT_A_TABLE),
            ],
            {game: variants.sizes_of(game, self._variants[game]) for game in sorted(self._variants)},
            slots=[],
            seed=season.seed,
            apart=set(room.kept_apart.values_list("player", "other")) if room else (),
            own_devices=own,
        )

    @property
    def seats(self) -> int:
        """How many of the entrants play at once."""
        at_stations = sum(map(self.request.most_seats_at, range(len(self._stations))))
        own = len(self.request.own_devices)
        return min(len(self._entrants), at_stations + (own if own > 1 else 0))

    def check(self) -> None:
        """Refuses a room that seats no table, and pairs that it can part only by leaving a seat empty."""
        request = replace(self.request, slots=[evenings.Slot(1, self._entrants)])
        [freely] = evenings.plan_sittings(replace(request, apart=()))
        if not freely.tables:
            raise Refused(
                _("No station in the room seats a table of this league's games. Add a box or a tablet.")
            )
        [parted] = evenings.plan_sittings(request) if request.apart else [freely]
        if len(parted.waiting) > len(freely.waiting):
            raise Refused(
                _(
                    "To keep these children apart, someone would have to wait beside a free seat. "
                    "Add a station, or let one of the pairs sit together."
                )
            )

    def plan(self, away: Mapping[int, set[int]], in_process: bool) -> dict[int, RoomRound]:
        """For the rounds whose ids `away` has. Earlier ones, and any that have begun, are history."""
        rounds = list(self._season.rounds.prefetch_related("out_of_order"))
        to_plan = [each for each in rounds if each.pk in away]
        if not to_plan:
            return {}
        seats = defaultdict(list)
        for seat in Attendance.objects.filter(round__season=self._season).select_related("fixture"):
            seats[seat.round_id].append(seat)
        past = [
            each
            for each in rounds
            if each.pk not in away
            and (each.number < to_plan[0].number or each.status != Round.Status.PLANNED)
        ]
        request = replace(
            self.request,
            history=[self._as_played(each, seats[each.pk]) for each in past],
            slots=[self._slot(each, seats[each.pk], away[each.pk], each is to_plan[0]) for each in to_plan],
        )
        sittings = _run(request, in_process)
        return {each.pk: self._as_round(sitting) for each, sitting in zip(to_plan, sittings, strict=True)}

    def _as_played(self, round_: Round, seats: Sequence[Attendance]) -> evenings.Sitting:
        tables: dict[int, evenings.Table] = {}
        for seat in seats:
            if seat.fixture and not seat.fixture.called_off:
                game = variants.split(seat.fixture.plays)[0] or round_.game
                table = evenings.Table(self._number_at(seat), game, [])
                tables.setdefault(seat.fixture.pk, table).players.append(seat.player_id)
        waiting = [seat.player_id for seat in seats if seat.status == Attendance.Status.BYE]
        return evenings.Sitting(round_.evening, list(tables.values()), waiting)

    def _slot(
        self, round_: Round, seats: Sequence[Attendance], away: set[int], is_next: bool
    ) -> evenings.Slot:
        present = [player for player in self._entrants if player not in away]
        broken = {self._numbers.get(station.pk, GONE) for station in round_.out_of_order.all()}
        told = {s.player_id: n for s in seats if (n := self._number_at(s)) not in (GONE, *broken)}
        pinned = {
            seat.player_id: told.get(seat.player_id)
            for seat in seats
            if seat.pinned and seat.player_id in present and (seat.player_id in told or not seat.fixture)
        }
        return evenings.Slot(round_.evening, present, broken, pinned, told if is_next else {})

    def _number_at(self, seat: Attendance) -> int:
        return self._numbers.get(seat.fixture.station_id or 0, GONE) if seat.fixture else GONE

    def _as_round(self, sitting: evenings.Sitting) -> RoomRound:
        places = []
        for table in sitting.tables:
            station: Station | None = (
                self._stations[table.station] if table.station < len(self._stations) else None
            )
            places.append(Place(station, f"{table.game}/{self._variants[table.game]}"))
        return RoomRound([table.players for table in sitting.tables], sitting.waiting, places)


def _run(request: evenings.EveningsRequest, in_process: bool) -> list[evenings.Sitting]:
    if in_process:
        return evenings.plan_sittings(request)
    try:
        with stepping_aside():
            return plan_apart(evenings.plan_sittings, request)
    except PlanError as error:
        raise not_planned(error) from error
