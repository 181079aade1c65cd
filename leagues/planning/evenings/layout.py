"""Which stations a sitting uses, for which game, and with how many seats."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from leagues.planning.evenings.request import EveningsRequest
from leagues.planning.evenings.tally import Tally

PLEASANT_SIZE = 4  # with stations to spare, tables are about this large


class Place(NamedTuple):
    station: int
    game: str
    size: int


def lay_out(
    request: EveningsRequest,
    tally: Tally,
    stations: Sequence[int],
    players: int,
    pinned: Counter[int],
    spread: bool,
) -> list[Place]:
    """Seats as many as the stations can. `pinned` counts by station. With `spread`, it makes more tables."""
    least = {each: min(request.sizes[game][0] for game in request.games_at(each)) for each in stations}
    least = {each: max(fewest, pinned[each]) for each, fewest in least.items()}
    wanted = len(stations) if spread else max(2, ceil(players / PLEASANT_SIZE))
    in_turn = sorted(stations, key=lambda each: tally.uses[each])
    largest_first = sorted(stations, key=lambda each: -request.most_seats_at(each))
    choices = [_take(request, order, players, least, pinned, wanted) for order in (in_turn, largest_first)]
    chosen = max(choices, key=lambda each: min(players, sum(map(request.most_seats_at, each))))

    games = _games(request, tally, sorted(chosen), players, pinned)
    sizes = {each: max(request.sizes[game][0], pinned[each]) for each, game in games.items()}
    for _seat in range(players - sum(sizes.values())):
        if roomy := [each for each in sizes if sizes[each] < request.seats_at(each, games[each])]:
            sizes[min(roomy, key=lambda each: (sizes[each], tally.seats_by_game[games[each]]))] += 1
    return [Place(each, games[each], size) for each, size in sizes.items()]


def _take(
    request: EveningsRequest,
    order: list[int],
    players: int,
    least: dict[int, int],
    pinned: Counter[int],
    wanted: int,
) -> list[int]:
    """Those with a pinned player first, then in this order, while there are players for one more."""
    taken: list[int] = []
    left = sorted(order, key=lambda each: not pinned[each])
    while left:
        # Both games run side by side, so the second table is one that can play something else.
        varied = [
            each for each in left if len(taken) == 1 and request.games_at(each) != request.games_at(taken[0])
        ]
        station = left[0] if pinned[left[0]] or not varied else varied[0]
        left.remove(station)
        is_wanted = pinned[station] or len(taken) < wanted or sum(map(request.most_seats_at, taken)) < players
        if is_wanted and sum(least[each] for each in (*taken, station)) <= players:
            taken.append(station)
    return taken


def _games(
    request: EveningsRequest, tally: Tally, stations: list[int], players: int, pinned: Counter[int]
) -> dict[int, str]:
    """A tablet plays the game that has had the fewest seats, unless someone would have to wait for that."""
    spare = max(0, sum(map(request.most_seats_at, stations)) - players)
    so_far = tally.seats_by_game.copy()
    games: dict[int, str] = {}
    for station in sorted(stations, key=lambda each: len(request.games_at(each))):
        most = request.most_seats_at(station)
        fewest = max(most - spare, pinned[station])
        fitting = [
            game for game in request.games_at(station) if request.seats_at(station, game) >= min(fewest, most)
        ]
        games[station] = game = min(fitting, key=lambda each: (each in games.values(), so_far[each]))
        spare -= most - request.seats_at(station, game)
        so_far[game] += min(request.seats_at(station, game), ceil(players / len(stations)))
    return dict(sorted(games.items()))
