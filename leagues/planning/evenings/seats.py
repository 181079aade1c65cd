"""Improves one sitting by letting two players change places, as long as that costs no more."""

import random
from collections.abc import Hashable, Mapping

from leagues.planning.evenings.request import EveningsRequest, Sitting, Slot
from leagues.planning.evenings.tally import KEPT_APART, Tally

TRIES_FOR_EACH_PLAYER = 30
WALK_TO_ANOTHER_STATION = 12  # for a player who has been told where they sit


def improve(
    request: EveningsRequest,
    tally: Tally,
    slot: Slot,
    sitting: Sitting,
    claims: Mapping[int, Hashable],
    luck: random.Random,
) -> None:
    """`tally` is without this sitting. One who waits changes places only with an equal in `claims`."""
    groups = [*(table.players for table in sitting.tables), sitting.waiting]
    bench = len(sitting.tables)
    where = {player: index for index, group in enumerate(groups) for player in group}
    movable = [player for player in where if player not in slot.pinned and (claims or where[player] != bench)]
    if len(movable) < 2:
        return
    company = {player: tally.cost_of_company(player, slot.evening) for player in movable}
    at_table = {player: [*_table_costs(request, tally, slot, sitting, player), 0] for player in movable}

    def cost(player: int, index: int, without: int) -> int:
        if index == bench:
            return 0
        met = company[player]
        return at_table[player][index] + sum(
            [met.get(other, 0) for other in groups[index] if other != without]
        )

    tries = TRIES_FOR_EACH_PLAYER * len(movable)
    for one, other in zip(luck.choices(movable, k=tries), luck.choices(movable, k=tries), strict=True):
        here, there = where[one], where[other]
        if here == there or (bench in (here, there) and claims[one] != claims[other]):
            continue
        if cost(one, there, other) + cost(other, here, one) <= cost(one, here, one) + cost(
            other, there, other
        ):
            groups[here][groups[here].index(one)], groups[there][groups[there].index(other)] = other, one
            where[one], where[other] = there, here


def _table_costs(
    request: EveningsRequest, tally: Tally, slot: Slot, sitting: Sitting, player: int
) -> list[int]:
    told = slot.draft.get(player)
    return [
        tally.cost_of_table(player, table, slot.evening)
        + WALK_TO_ANOTHER_STATION * (told not in (None, table.station))
        + KEPT_APART
        * 10
        * (request.stations[table.station].for_own_devices and player not in request.own_devices)
        for table in sitting.tables
    ]
