"""Search for a starter for leagues/planning/starters.py: rounds whose shifts never repeat a pair.

    python -m scripts.find_starter PLAYERS TABLE_SIZE A B ROUND...
    python -m scripts.find_starter 32 4 4 4 0,8 all all

Each ROUND lists the shifts that leave it unchanged: with "0" it gives A * B rounds, and with "all" one.
This is an exact cover: each round seats everybody once, and each orbit of pairs is used at most once.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import combinations

from leagues.planning.symmetry import shifts

Table = tuple[int, ...]
# The round, the tables that it adds there, and the seats and pair orbits that they use up.
Option = tuple[int, list[Table], list[tuple[str, int, int]]]


def options(players: int, size: int, group: list[list[int]], rounds: list[set[int]]) -> Iterator[Option]:
    orbit = {
        (a, b): min((min(g[a], g[b]), max(g[a], g[b])) for g in group)
        for a, b in combinations(range(players), 2)
    }
    for table in combinations(range(players), size):
        images = [tuple(sorted(g[p] for p in table)) for g in group]
        pairs = [pair for image in set(images) for pair in combinations(image, 2)]
        if len(set(pairs)) < len(pairs):
            continue
        used = [("pair", *pair) for pair in sorted({orbit[pair] for pair in combinations(table, 2)})]
        fixed_by = {shift for shift, image in enumerate(images) if image == table}
        for number, subgroup in enumerate(rounds):
            tables = sorted({images[shift] for shift in subgroup})
            seated = [p for image in tables for p in image]
            if fixed_by <= subgroup and table == tables[0] and len(set(seated)) == len(seated):
                yield number, tables, used + [("seat", number, p) for p in seated]


def cover(choices: list[Option], seats: list[tuple[str, int, int]], steps: int) -> list[Option] | None:
    """Depth first, always filling the seat with the fewest options left. Sets of options are bit masks."""
    users = dict.fromkeys(seats, 0)
    for index, (_, _, needs) in enumerate(choices):
        for need in needs:
            users[need] = users.get(need, 0) | 1 << index

    def descend(alive: int, empty: list[tuple[str, int, int]]) -> list[Option] | None:
        nonlocal steps
        if not empty:
            return []
        candidates = min((users[seat] & alive for seat in empty), key=int.bit_count)
        while candidates and steps > 0:
            steps -= 1
            index = candidates.bit_length() - 1
            candidates ^= 1 << index
            needs, left = choices[index][2], alive
            for need in needs:
                left ^= left & users[need]
            rest = descend(left, [seat for seat in empty if seat not in needs])
            if rest is not None:
                return [choices[index], *rest]
        return None

    return descend((1 << len(choices)) - 1, seats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("players", "size", "a", "b"):
        parser.add_argument(name, type=int)
    parser.add_argument("rounds", nargs="+")
    for name, default in (("tries", 20), ("steps", 20_000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    group = shifts(args.players, (args.a, args.b))
    subgroups = [set(range(len(group)) if r == "all" else map(int, r.split(","))) for r in args.rounds]
    choices = list(options(args.players, args.size, group, subgroups))
    rounds = range(len(subgroups))
    seats = [("seat", number, p) for number in rounds for p in range(args.players)]
    for seed in range(args.tries):
        random.Random(seed).shuffle(choices)
        if found := cover(choices, seats, args.steps):
            for number in rounds:
                tables = sorted(table for at, tables, _ in found if at == number for table in tables)
                print(", ".join(" ".join(map(str, table)) for table in tables))
            return
    sys.exit("None found.")


if __name__ == "__main__":
    main()
