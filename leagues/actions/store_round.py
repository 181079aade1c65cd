"""Writes the planner's tables into a round that has not begun.

This speaks SQL, since live matches wait for SQLite's one writer: the ORM would hold it over twice as long.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection

from leagues import planning
from leagues.models import Attendance, Round, Station

Status = Attendance.Status


class Place(NamedTuple):
    station: Station | None  # None: the players bring their own devices
    plays: str


@dataclass(frozen=True)
class RoomRound(planning.Round):
    places: list[Place] = field(default_factory=list)  # one for each table


def store_round(round_: Round, divisions: Mapping[int, planning.Round], entrants: Iterable[int]) -> None:
    """Under the season's lock. Whoever has cried off since the planning stays away."""
    if round_.seating != Round.Seating.PLANNER:
        Round.objects.filter(pk=round_.pk).update(seating=Round.Seating.PLANNER)
    away, pins = _away(round_), _pins(round_) if round_.season.has_stations else set()
    seats = _store_tables(round_, divisions)
    if isinstance(in_room := divisions.get(1), RoomRound):
        _store_places(round_, in_room.places)
    byes = {player for seating in divisions.values() for player in seating.byes}
    rows = {}
    for player in entrants:
        status = away.get(player) or (Status.BYE if player in byes else Status.PLAYING).value
        seat = seats[player] if player in seats and player not in away else (None, 0)
        rows[player] = status, *seat
    if gone := set(round_.attendances.order_by().values_list("player", flat=True)) - rows.keys():
        round_.attendances.filter(player__in=gone).delete()
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO leagues_attendance (round_id, player_id, status, fixture_id, seat) "
            "VALUES (%s, %s, %s, %s, %s) ON CONFLICT (round_id, player_id) "
            "DO UPDATE SET status = excluded.status, fixture_id = excluded.fixture_id, seat = excluded.seat",
            [(round_.pk, player, *row) for player, row in rows.items()],
        )
    if pins:  # a move that the plan could not keep must not hold its player wherever they are now
        round_.attendances.filter(pk__in=[pk for pk, *_ in pins - _pins(round_)]).update(pinned=False)


def _pins(round_: Round) -> set[tuple[int, str, int | None]]:
    return set(round_.attendances.filter(pinned=True).values_list("pk", "status", "fixture__station"))


def _store_places(round_: Round, places: list[Place]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE leagues_fixture SET station_id = %s, station_name = %s, plays = %s, online = %s "
            "WHERE round_id = %s AND number = %s",
            [
                (
                    at.pk if at else None,
                    at.name if at else "",
                    plays,
                    not at or at.is_tablet,
                    round_.pk,
                    number,
                )
                for number, (at, plays) in enumerate(places, 1)
            ],
        )


def _away(round_: Round) -> dict[int, str]:
    """Those who are not expected, each with their status."""
    return {
        each.player_id: each.status if each.is_away else Status.EXCUSED.value
        for each in round_.attendances.not_expected()
    }


def _store_tables(round_: Round, divisions: Mapping[int, planning.Round]) -> dict[int, tuple[int, int]]:
    """Returns each seated player's fixture and seat."""
    tables = [(division, table) for division, seating in divisions.items() for table in seating.tables]
    # A table keeps its row, so that it stays online or real, and an entry on its way still finds it.
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO leagues_fixture (round_id, number, division, online, called_off) "
            "VALUES (%s, %s, %s, %s, FALSE) "
            "ON CONFLICT (round_id, number) DO UPDATE SET division = excluded.division",
            [(round_.pk, n, division, round_.season.online) for n, (division, _) in enumerate(tables, 1)],
        )
    ids = dict(round_.fixtures.values_list("number", "pk"))
    if len(ids) > len(tables):
        round_.fixtures.filter(number__gt=len(tables)).delete()
    return {
        player: (ids[number], seat)
        for number, (_, table) in enumerate(tables, 1)
        for seat, player in enumerate(table)
    }
