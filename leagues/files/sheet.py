"""From a file to rows: find the separator, the sheet and the header."""

import csv
import io
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from leagues.files import limits
from leagues.files.columns import IGNORE, Sheet
from leagues.files.encoding import decode
from leagues.files.report import Refused, Report
from leagues.files.text import keyword
from leagues.files.workbook import Rows, read_workbook

_SEPARATORS = "\t;,|"
_UNLISTED = 1000  # the rank of a heading that is in no list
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

    def unlisted(self, heading: str) -> str | None:
        """The column of a heading that follows a pattern."""
        return None

    def _match(self, heading: str) -> tuple[str, int] | None:
        if keyword(heading) in self.known:
            return self.known[keyword(heading)]
        return (column, _UNLISTED) if keyword(heading) and (column := self.unlisted(heading)) else None

    def role_of(self, heading: str) -> str | None:
        return match[0] if (match := self._match(heading)) else None

    def find(self, cells: list[str]) -> dict[str, int]:
        """Where each column is, if this row is the header."""
        matches = [
            (*match, at)
            for at, cell in enumerate(cells[: limits.MAX_COLUMNS])
            if (match := self._match(cell))
        ]
        return {column: at for column, _rank, at in sorted(matches, reverse=True)}

    def roles(self, headings: list[str], several: Collection[str] = ()) -> list[str]:
        """The column of each heading. Of two for one column the better counts, unless there are `several`."""
        best = {keyword(headings[at]) for at in self.find(headings).values()}
        matches = [self._match(heading) or (IGNORE, 0) for heading in headings]
        repeated = {role for role, rank in matches if role in several and rank == _UNLISTED}
        return [
            role if keyword(heading) in best or role in repeated else IGNORE
            for heading, (role, _rank) in zip(headings, matches, strict=True)
        ]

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
    """For a sheet whose headings leave nothing to ask."""
    index, found = columns.header(rows)
    if missing := [column for column in required if column not in found]:
        message = _("Row %(row)d: the header has no column for: %(missing)s. The template shows the columns.")
        raise Refused(message % {"row": rows[index][0], "missing": ", ".join(missing)})
    sheet = Sheet(rows, index)
    sheet.choose(columns.roles(sheet.headings), {column: column for column in found}, report)
    sheet.check_once_each((), {})
    return [Record(number, cells) for number, cells, _typed in sheet.named_cells(report)]
