"""How many tables a round has, and how large each is."""

from collections.abc import Collection


def table_sizes(players: int, legal: Collection[int], max_tables: int | None = None) -> list[int]:
    """Seat as many as possible, at as few tables as possible, whose sizes differ by one at most.

    Larger tables come first. Whoever is left over has a bye.
    """
    most = players if max_tables is None else max_tables
    for seated in range(players, 0, -1):
        for count in range(1, min(most, seated) + 1):
            size, larger = divmod(seated, count)
            if size in legal and (not larger or size + 1 in legal):
                return [size + 1] * larger + [size] * (count - larger)
    return []
