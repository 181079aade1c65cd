"""Constructions for seasons in which no pair meets twice. Players are 0, 1, 2..."""

from functools import cache
from itertools import product

from leagues.planning.starters import STARTERS
from leagues.planning.symmetry import shifts

Design = list[list[list[int]]]  # Rounds of tables of players.


def best_design(tables: int, size: int) -> Design:
    """The longest season without a repeat that can be built for this many full tables."""
    players = tables * size
    if size == 2:
        return _round_robin(players)
    if (players, size) in STARTERS:
        return _developed(players, size)
    factors = _prime_powers(tables)
    if factors and all(prime**power >= size for prime, power in factors):
        return _transversal(tables, size, factors)
    return [[list(range(first, first + size)) for first in range(0, players, size)]]


def _round_robin(players: int) -> Design:
    last = players - 1
    return [
        [[turn, last]] + [[(turn + step) % last, (turn - step) % last] for step in range(1, players // 2)]
        for turn in range(last)
    ]


def _developed(players: int, size: int) -> Design:
    ring, starters = STARTERS[players, size]
    rounds: Design = []
    for starter, shift in product(starters, shifts(players, ring)):
        tables = sorted(sorted(shift[int(p)] for p in table.split()) for table in starter.split(","))
        if tables not in rounds:
            rounds.append(tables)
    return rounds


def _transversal(tables: int, size: int, factors: list[tuple[int, int]]) -> Design:
    """Stand the players in `size` columns. A table is a straight line across them, a round is a slope.

    Players of one column have then not met, so each column can go on as a small season of its own.
    With as many tables as seats, this is the affine plane.
    """

    def row(start: int, slope: int, column: int) -> int:
        result = 0
        for prime, power in factors:
            add, times = _field(prime, power)
            (start, a), (slope, b) = divmod(start, len(add)), divmod(slope, len(add))
            result = result * len(add) + add[a][times[b][column]]
        return result

    rounds = [
        [[column * tables + row(start, slope, column) for column in range(size)] for start in range(tables)]
        for slope in range(tables)
    ]
    if tables % size == 0:
        rounds += [
            [[column * tables + p for p in table] for column in range(size) for table in inner]
            for inner in best_design(tables // size, size)
        ]
    return rounds


def _prime_powers(number: int) -> list[tuple[int, int]]:
    factors = []
    for prime in range(2, number + 1):
        power = 0
        while number % prime == 0:
            number, power = number // prime, power + 1
        if power:
            factors.append((prime, power))
    return factors


@cache
def _field(prime: int, power: int) -> tuple[list[list[int]], list[list[int]]]:
    """The addition and multiplication tables of the finite field with prime ** power elements."""
    elements = list(product(range(prime), repeat=power))
    index = {element: number for number, element in enumerate(elements)}
    order = len(elements)
    add = [
        [index[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in elements] for a in elements
    ]
    # Try each meaning of x ** power, until the powers of x run through all elements but zero.
    for rule in elements:
        powers = [1]
        for _ in range(order - 1):
            top, *rest = elements[powers[-1]]
            powers.append(index[tuple((x + top * y) % prime for x, y in zip([*rest, 0], rule, strict=True))])
        if powers.pop() == 1 and len(set(powers)) == order - 1:
            break
    log = {element: exponent for exponent, element in enumerate(powers)}
    times = [
        [powers[(log[a] + log[b]) % (order - 1)] if a and b else 0 for b in range(order)]
        for a in range(order)
    ]
    return add, times
