"""The symmetries that turn one starter round into a whole season."""

from itertools import product


def shifts(players: int, ring: tuple[int, int]) -> list[list[int]]:
    """Each element of Z_a x Z_b as a permutation of the players.

    Players stand in as many rings of a * b as they can fill. Those left over never move.
    """
    a, b = ring
    moving = players - players % (a * b)
    return [
        [p - p % (a * b) + (p // b + i) % a * b + (p + j) % b for p in range(moving)]
        + list(range(moving, players))
        for i, j in product(range(a), range(b))
    ]
