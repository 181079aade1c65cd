"""Shares a cup's tables out over sittings and the room's stations."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from leagues import variants
from leagues.actions.store_round import Place
from leagues.models import Round, Station
from leagues.planning.request import MAX_SITTINGS

PER_EVENING = MAX_SITTINGS + 1  # round 23 is the second evening's third sitting


def place_for(size: int, stations: Sequence[Station], rotation: Sequence[str], stage: int) -> Place | None:
    """The smallest station that seats the table. Where there is a choice, stages take the games in turn."""
    first = (stage - 1) % len(rotation)
    in_turn = [*rotation[first:], *rotation[:first]]
    games = [each for each in in_turn if size in variants.sizes_of(*variants.split(each))]
    for station in sorted(stations, key=lambda station: station.seats):
        for plays in games:
            if size <= station.seats and station.game in ("", variants.split(plays)[0]):
                return Place(station, plays)
    return None if stations or not games else Place(None, games[0])


def fill_sitting(
    sizes: Sequence[int],
    stations: Sequence[Station],
    rotation: Sequence[str],
    stage: int,
    broken: Collection[Station] = (),
) -> dict[int, Place]:
    """Places for as many tables as fit, by their index. One that no station seats gets a plain table."""
    working = [station for station in stations if station not in broken]
    free, places = list(working), {}
    for index, size in enumerate(sizes):
        if not working or not place_for(size, working, rotation, stage):
            places[index] = place_for(size, [], rotation, stage) or Place(None, rotation[0])
        elif free and (place := place_for(size, free, rotation, stage)) and place.station:
            places[index] = place
            free.remove(place.station)
    return places


class FreeSittings:
    """Hands out the numbers of the sittings that can still be planned, in order."""

    def __init__(self, rounds: Collection[Round], in_an_evening: int) -> None:
        self._taken = {each.number for each in rounds if each.status != Round.Status.PLANNED}
        still_open = {each.evening for each in rounds if each.status != Round.Status.CLOSED}
        self._over = {each.evening for each in rounds} - still_open
        self._numbers = self._free(in_an_evening)

    def _free(self, in_an_evening: int) -> Iterator[int]:
        for evening in count(1):
            for sitting in range(1, in_an_evening + 1):
                if evening not in self._over and evening * PER_EVENING + sitting not in self._taken:
                    yield evening * PER_EVENING + sitting

    def take(self, after_evening: int = 0) -> int:
        return next(number for number in self._numbers if number // PER_EVENING > after_evening)
