"""From a file to records: find the separator, the sheet and the header, and name each cell."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from leagues.files import limits
from leagues.files.encoding import decode
from leagues.files.report import Refused, Report
from leagues.files.text import clean, keyword, quoted
from leagues.files.workbook import Rows, read_workbook

_SEPARATORS = "\t;,|"
_END = "\uffff"


@dataclass(frozen=True)
class Record:
    row: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class Columns:
    """The columns of one kind of file, each with the headings that people give it, best first."""

    def __init__(self, headings: Mapping[str, str]) -> None:
        self.known = {
            keyword(heading): (column, rank)
            for column, others in headings.items()
            for rank, heading in enumerate([column, *others.split()])
        }

    def find(self, cells: list[str]) -> dict[str, int]:
        """Where each column is, if this row is the header."""
        matches = [(*self.known[keyword(c)], at) for at, c in enumerate(cells) if keyword(c) in self.known]
        return {column: at for column, _rank, at in sorted(matches, reverse=True)}

    def header(self, rows: Rows) -> tuple[int, dict[str, int]]:
        """The index of the row that names the most columns, and those columns."""
        found = [(index, self.find(cells)) for index, (_n, cells) in enumerate(rows[: limits.HEADER_ROWS])]
        return max(found, key=lambda each: len(each[1]), default=(0, {}))


def read_rows(data: bytes, columns: Columns, report: Report) -> Rows:
    limits.check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(_("This is an old xls file, or has a password. Save it as plain xlsx or CSV."))
    if data.startswith(b"%PDF"):
        raise Refused(_("This is a PDF. Bring the spreadsheet that it was made from, or paste its cells."))
    if data.startswith(b"PK\x03\x04"):
        rows = _choose_sheet(read_workbook(data, report), columns, report)
    else:
        rows = _read_text(decode(data, report), columns, report)
    if not rows:
        raise Refused(_("The file is empty."))
    return rows


def _choose_sheet(sheets: dict[str, Rows], columns: Columns, report: Report) -> Rows:
    scores = {name: len(columns.header(rows)[1]) for name, rows in sheets.items() if rows}
    best = max(scores.values(), default=0)
    names = [name for name, score in scores.items() if score >= min(best, 4)]
    if len(names) > 1:
        text = _("Several sheets could be meant. Which one shall be imported now?")
        return sheets[report.ask("sheet", "", None, text, {name: name for name in names}) or names[0]]
    return sheets[names[0]] if names else []


def _read_text(text: str, columns: Columns, report: Report) -> Rows:
    if text.lstrip().startswith(("{", "<?xml", "<!DOCTYPE", "<html")):
        raise Refused(_("This is not a spreadsheet. Save it as CSV or xlsx, or paste its cells."))

    def fit(separator: str) -> tuple[int, int]:
        start: Rows = []
        with suppress(Refused):
            start.extend(islice(_split(text[:50_000], separator), limits.HEADER_ROWS))
        index, found = columns.header(start)
        # Under a lone heading, "Okafor, Mira" is one cell. With no header, any separator counts.
        return len(found), len(start[index][1]) if found else sum(len(cells) for _n, cells in start)

    most = limits.MAX_ROWS + limits.HEADER_ROWS
    rows = list(islice(_split(text, max(_SEPARATORS, key=fit)), most + 1))
    limits.check_rows(len(rows) - limits.HEADER_ROWS)
    if any("".join(cells[limits.MAX_COLUMNS :]).strip() for _n, cells in rows):
        limits.note_too_wide(report)
    for _n, cells in rows:
        del cells[limits.MAX_COLUMNS :]
    return rows


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(f"{text.rstrip(chr(26))}\n{_END}", newline=None)
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refused(_("Row %d: a quotation mark is opened and never closed.") % number)
            if "".join(cells).strip() and not cells[0].startswith(("```", "sep=")):
                yield number, cells
    except csv.Error as error:
        message = _("Row %d: a cell is far too long. Is a quotation mark left open?")
        raise Refused(message % (number + 1)) from error


def read_records(rows: Rows, columns: Columns, required: list[str], report: Report) -> list[Record]:
    index, found = columns.header(rows)
    header_row, headings = rows[index]
    if missing := [column for column in required if column not in found]:
        message = _("Row %(row)d: the header has no column for: %(missing)s. The template shows the columns.")
        raise Refused(message % {"row": header_row, "missing": ", ".join(missing)})
    keys = [keyword(heading) for heading in headings]
    for at in found.values():
        if keys.count(keys[at]) > 1:
            message = _("Row %(row)d: two columns are called %(name)s.")
            raise Refused(message % {"row": header_row, "name": quoted(headings[at])})
    body = [(number, cells) for number, cells in rows[index + 1 :] if cells != headings]
    limits.check_rows(len(body))
    if not body:
        raise Refused(_("The file has a header, but no rows below it."))
    if unused := [quoted(h) for at, h in enumerate(headings) if h.strip() and at not in found.values()]:
        report.notes.append(_("These columns are not used: %s.") % ", ".join(unused))
    records = []
    for number, cells in body:
        if any(map(str.strip, cells[len(headings) :])):
            report.fault(number, _("It has more cells than the header. Is there a comma in a name?"))
        record = Record(number, {column: clean(cells[at]) for column, at in found.items() if at < len(cells)})
        if any(record.cells.values()):
            records.append(record)
    return records
