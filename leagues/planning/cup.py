"""The bracket of a knock-out: heats, from each of which the best advance, to one final table.

It is drawn for a cup in which the better seed always wins. In a real one, whoever comes n-th at a table goes
on in the place of that table's n-th seed.
"""

from functools import cache
from math import ceil

from leagues.planning.request import MAX_PLAYERS, SMALLEST_TABLE, PlanError, Round, check_table_size


def plan_cup(players: int, table_size: int, advance: int) -> list[Round]:
    """The stages. Seeds count from 0, the best, and each table lists its best seed first."""
    _check(players, table_size, advance)
    stages: list[Round] = []
    while players > table_size:
        _cost, tables = _best_stage(players, table_size, advance)
        byes = max(0, players - tables * table_size)
        before = stages[-1].tables if stages else []
        stages.append(Round(_seeded(range(byes, players), tables, before), list(range(byes))))
        players = byes + tables * advance
    return [*stages, Round([list(range(players))])]


def _check(players: int, table_size: int, advance: int) -> None:
    if not SMALLEST_TABLE <= players <= MAX_PLAYERS:
        raise PlanError(f"A cup takes {SMALLEST_TABLE} to {MAX_PLAYERS} players, not {players}.")
    check_table_size(table_size)
    if not 1 <= advance < table_size:
        raise PlanError(
            f"A cup cannot end if {advance} advance from a table of {table_size}. "
            f"Let at least 1 and at most {table_size - 1} advance."
        )


@cache
def _best_stage(players: int, table_size: int, advance: int) -> tuple[tuple[int, int, int], int]:
    """Its number of tables, after its cost: the fewest stages, then byes in later stages, then byes now."""
    if players <= table_size:
        return (0, 0, 0), 1
    choices = []
    for tables in range(1, players // (advance + 1) + 1):  # someone goes out at every table
        byes = max(0, players - tables * table_size)
        (stages, later_byes, next_byes), _ = _best_stage(byes + tables * advance, table_size, advance)
        choices.append(((stages + 1, later_byes + next_byes, byes), tables))
    return min(choices)


def _seeded(seeds: range, count: int, before: list[list[int]]) -> list[list[int]]:
    """Row by row, there and back, so that tables are equally strong. It parts those who have just met."""
    tables: list[list[int]] = [[] for _ in range(count)]
    mates = {seed: set(table) for table in before for seed in table}
    for row in range(ceil(len(seeds) / count)):
        in_row = seeds[row * count : (row + 1) * count]
        free = tables[count - len(in_row) :]  # the best seeds get the smaller tables
        if row % 2:
            free.reverse()
        for seed in in_row:
            met = [len(mates.get(seed, set()).intersection(table)) for table in free]
            free.pop(met.index(min(met))).append(seed)
    return tables
