"""People have read and printed the old plan, so what need not change stays where it was."""

from leagues.planning.request import Round


def numbered_like(old: Round, new: Round) -> Round:
    """The new tables, each at the number of the old one with which it shares the most players."""
    count = len(new.tables)
    matches = sorted(
        (-len(set(table) & set(before)), number, index)
        for number, before in enumerate([*old.tables, *[[]] * count][:count])
        for index, table in enumerate(new.tables)
    )
    placed: dict[int, list[int]] = {}
    waiting = dict(enumerate(new.tables))
    for _shared, number, index in matches:
        if number not in placed and index in waiting:
            placed[number] = waiting.pop(index)
    return Round([placed[number] for number in range(count)], new.byes)
