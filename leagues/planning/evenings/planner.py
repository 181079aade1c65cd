"""Plans the sittings in order, since whose turn it is follows from those before, then mixes each again."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from leagues.planning.evenings.layout import Place, lay_out
from leagues.planning.evenings.request import EveningsRequest, Sitting, Slot, Table
from leagues.planning.evenings.seats import improve
from leagues.planning.evenings.tally import Tally

# The plan is mixed again as often as this many seats in all allow. A count, so that a seed gives one plan.
SEATS_TO_MIX = 8_000
MOST_MIXES = 8

Claims = dict[int, tuple[int, int, bool]]  # the lowest is seated first


def plan_sittings(request: EveningsRequest) -> list[Sitting]:
    """One for each slot. Two who must be kept apart never share a table, even if one has to wait for that."""
    luck, tally = random.Random(request.seed), Tally(request)
    for sitting in request.history:
        tally.count(sitting)
    planned: list[Sitting] = []
    for slot in request.slots:
        before = next(reversed([*request.history, *planned]), None)
        planned.append(_plan(request, tally, slot, _claims(tally, slot, before), luck))
        tally.count(planned[-1])

    seats = sum(len(slot.present) for slot in request.slots)
    for _mix in range(min(MOST_MIXES, SEATS_TO_MIX // max(1, seats))):
        for slot, sitting in zip(request.slots, planned, strict=True):
            tally.count(sitting, -1)
            improve(request, tally, slot, sitting, {}, luck)
            tally.count(sitting)
    _choose_starters(request.history, planned)
    return planned


def _claims(tally: Tally, slot: Slot, before: Sitting | None) -> Claims:
    """Fewest matches tonight first, then fewest in all. So neither number ever differs by more than one."""
    waited = set(before.waiting) if before and before.evening == slot.evening else set()
    return {
        player: (tally.matches[player, slot.evening], tally.matches[player], player not in waited)
        for player in slot.present
    }


def _plan(request: EveningsRequest, tally: Tally, slot: Slot, claims: Claims, luck: random.Random) -> Sitting:
    queue = [player for player in slot.present if slot.pinned.get(player, 0) is not None]
    luck.shuffle(queue)
    queue.sort(key=lambda player: (player not in slot.pinned, claims[player], player not in slot.draft))
    for spread in (False, True):  # more tables may part those who must be kept apart
        sitting = _fill(request, tally, slot, queue, claims, spread)
        improve(request, tally, slot, sitting, claims, luck)
        if not any(_to_part(request, table.players) for table in sitting.tables):
            return sitting
    return _parted(request, slot, sitting, claims)


def _fill(
    request: EveningsRequest, tally: Tally, slot: Slot, queue: list[int], claims: Claims, spread: bool
) -> Sitting:
    usable = [n for n in range(len(request.stations)) if n not in slot.out_of_order and request.games_at(n)]
    shared = [each for each in usable if not request.stations[each].for_own_devices]
    pins = {
        player: station for player, station in slot.pinned.items() if station in shared and player in queue
    }
    on_their_own = _on_own_devices(request, [p for p in queue if p not in pins], claims, len(pins), usable)
    own_tables = [each for each in usable if each not in shared]
    tables = _seated(
        lay_out(request, tally, own_tables, len(on_their_own), Counter(), spread), on_their_own, {}
    )
    rest = _without(queue, tables)
    tables += _seated(lay_out(request, tally, shared, len(rest), Counter(pins.values()), spread), rest, pins)
    return Sitting(
        slot.evening, sorted(tables, key=lambda table: table.station), _without(slot.present, tables)
    )


def _on_own_devices(
    request: EveningsRequest, queue: list[int], claims: Claims, taken: int, stations: list[int]
) -> list[int]:
    """They make room for the others when the stations are full, but never play out of turn for it."""
    shared = [each for each in stations if not request.stations[each].for_own_devices]
    free = sum(map(request.most_seats_at, shared)) - taken
    if len(queue) <= free:
        return []
    owners: list[int] = []
    for _claim, equals in groupby(queue, claims.__getitem__):
        group = list(equals)
        theirs = [player for player in group if player in request.own_devices]
        owners += theirs
        free -= len(group) - len(theirs)
        if free < (len(owners) == 1):  # one alone needs a shared seat after all
            break
    return owners


def _seated(places: list[Place], queue: list[int], pins: Mapping[int, int | None]) -> list[Table]:
    tables = [
        Table(station, game, [player for player in pins if pins[player] == station][:size])
        for station, game, size in places
    ]
    rest = _without(queue, tables)
    for table, place in zip(tables, places, strict=True):
        while len(table.players) < place.size:
            table.players.append(rest.pop(0))
    return tables


def _without(players: Sequence[int], tables: list[Table]) -> list[int]:
    seated = {player for table in tables for player in table.players}
    return [player for player in players if player not in seated]


def _to_part(request: EveningsRequest, players: Sequence[int]) -> list[int]:
    pairs = (
        pair for pair in combinations(players, 2) if pair in request.apart or pair[::-1] in request.apart
    )
    return [player for pair in pairs for player in pair]


def _parted(request: EveningsRequest, slot: Slot, sitting: Sitting, claims: Claims) -> Sitting:
    """The one with the weaker claim waits, and whoever fits takes the seat."""
    tables = []
    for table in sitting.tables:
        players, size = table.players, len(table.players)
        while clashing := _to_part(request, players):
            players.remove(max(clashing, key=lambda player: (player not in slot.pinned, claims[player])))
        is_theirs = request.stations[table.station].for_own_devices
        for player in sorted(_without(slot.present, sitting.tables), key=claims.__getitem__):
            may_sit = slot.pinned.get(player, 0) is not None and (
                not is_theirs or player in request.own_devices
            )
            if len(players) < size and may_sit and not _to_part(request, [*players, player]):
                players.append(player)
        if len(players) in request.sizes[table.game]:
            tables.append(table)
        else:
            players.clear()
    return Sitting(slot.evening, tables, _without(slot.present, tables))


def _choose_starters(history: Sequence[Sitting], planned: list[Sitting]) -> None:
    owed: Counter[int] = Counter()  # starts, in 840ths, which every table size divides
    for number, sitting in enumerate((*history, *planned)):
        for table in sitting.tables:
            owed.update(dict.fromkeys(table.players, 840 // len(table.players)))
            if number >= len(history):
                table.players.sort(key=lambda player: (-owed[player], player))
            owed[table.players[0]] -= 840
        sitting.waiting.sort()
