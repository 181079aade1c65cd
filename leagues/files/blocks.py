"""Makes one plain table of a sheet of results that has totals, or new headings further down."""

from collections import Counter

from django.utils.translation import gettext as _

from leagues.files import catalogue, limits
from leagues.files.cells import whole_number
from leagues.files.dates import is_date
from leagues.files.report import Refused, Report
from leagues.files.result_columns import COLUMNS
from leagues.files.text import name_key
from leagues.files.workbook import Rows

_TOTALS = {"total", "totals", "sum", "summe", "gesamt", "totaal", "average", "wins"}


def under_one_header(rows: Rows, header: int) -> Rows:
    """A new term may repeat the headings with other players. Each cell then moves under its own heading."""
    number, headings = rows[header][0], list(rows[header][1])
    day = COLUMNS.find(headings).get("date")
    if day is None:
        return rows
    columns = {key: at for at, key in enumerate(_keys(headings))}
    joined = [*rows[:header], (number, headings)]
    targets: list[int] = []
    for number, cells in rows[header + 1 :]:
        if cells[day : day + 1] == [headings[day]]:
            for key, heading in zip(_keys(cells), cells, strict=True):
                if columns.setdefault(key, len(headings)) == len(headings):
                    headings.append(heading)
            if len(headings) > limits.MAX_COLUMNS:
                raise Refused(_("Players past the hundredth column would be missing. Split the file."))
            targets = [columns[key] for key in _keys(cells)]
        elif targets:
            moved = dict(zip(targets, cells, strict=False))
            joined.append(
                (number, [moved.get(at, "") for at in range(len(headings))] + cells[len(targets) :])
            )
        else:
            joined.append((number, cells))
    return joined


def _keys(headings: list[str]) -> list[tuple[str, int]]:
    """Equal headings, such as those of each player's "Score", are told apart by their order."""
    seen: Counter[str] = Counter()
    keys = []
    for key in map(name_key, headings):
        seen[key] += 1
        keys.append((key, seen[key]))
    return keys


def without_totals(rows: Rows, header: int, report: Report) -> Rows:
    body = rows[header + 1 :]
    totals = {number for number, cells in body if _is_called_a_total(cells)}
    if _ends_with_sums([cells for number, cells in body if number not in totals]):
        totals.add(max(number for number, _cells in body if number not in totals))
    if totals:
        report.notes.append(_("Rows of totals, left out: %d.") % len(totals))
    return [row for row in rows if row[0] not in totals]


def _is_called_a_total(cells: list[str]) -> bool:
    has_the_word = not _TOTALS.isdisjoint(cell.strip(" :").lower() for cell in cells)
    return has_the_word and not any(is_date(cell) or catalogue.find_game(cell) for cell in cells)


def _ends_with_sums(body: list[list[str]]) -> bool:
    """The last row has no label, and each of its cells adds up the column above."""
    if len(body) < 3:
        return False
    sums = {at: whole_number(cell.strip()) for at, cell in enumerate(body[-1]) if cell.strip()}
    return None not in sums.values() and all(
        total == sum(whole_number("".join(cells[at : at + 1]).strip()) or 0 for cells in body[:-1])
        for at, total in sums.items()
    )
