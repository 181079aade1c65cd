"""What the planner of evenings is asked, and what it answers. Players are any distinct integers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

ANY_GAME = "any"  # a tablet


@dataclass(frozen=True)
class Station:
    game: str
    seats: int
    for_own_devices: bool = False  # a table of players who each bring one, so it seats nobody else


@dataclass(frozen=True)
class Table:
    station: int  # its place among the request's stations
    game: str
    players: list[int]  # the first one starts


@dataclass(frozen=True)
class Sitting:
    evening: int
    tables: list[Table]
    waiting: list[int]


@dataclass(frozen=True)
class Slot:
    """A sitting to plan."""

    evening: int
    present: Sequence[int]
    out_of_order: Collection[int] = ()  # stations
    pinned: Mapping[int, int | None] = field(default_factory=dict)  # player -> station, or None to wait
    draft: Mapping[int, int] = field(default_factory=dict)  # player -> the station that they were told


@dataclass(frozen=True)
class EveningsRequest:
    stations: Sequence[Station]
    sizes: Mapping[str, range]  # for each game that is played, its legal table sizes
    slots: Sequence[Slot]
    seed: int = 0
    history: Sequence[Sitting] = ()  # A station that is gone has the number -1.
    apart: Collection[tuple[int, int]] = ()
    own_devices: Collection[int] = ()

    def games_at(self, station: int) -> list[str]:
        return list(self._seats[station])

    def seats_at(self, station: int, game: str) -> int:
        return self._seats[station][game]

    def most_seats_at(self, station: int) -> int:
        return max(self._seats[station].values(), default=0)

    @cached_property
    def _seats(self) -> list[dict[str, int]]:
        """For each station, by the games that it has seats enough for."""
        return [
            {
                game: min(station.seats, sizes[-1])
                for game, sizes in self.sizes.items()
                if station.game in (game, ANY_GAME) and station.seats >= sizes[0]
            }
            for station in self.stations
        ]
