"""Write rows as CSV or xlsx. Text always stays text: no cell can become a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date
from fractions import Fraction

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from leagues.files.text import guard

Value = str | int | float | Fraction | date | None
Table = Iterable[Sequence[Value]]

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(rows: Table, stem: str, extension: str) -> HttpResponse:
    """The rows, header first, as a file to save."""
    if extension not in CONTENT_TYPES:
        raise Http404
    response = HttpResponse(as_csv(rows) if extension == "csv" else as_xlsx(rows), CONTENT_TYPES[extension])
    name = "".join(filter(str.isprintable, f"{stem}.{extension}"))
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


def as_csv(rows: Table) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([guard(v) if isinstance(v, str) else _plain(v) for v in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def as_xlsx(rows: Table) -> bytes:
    # 5 MB that a server is spared until someone asks for a workbook.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for column in range(1, 21):
        sheet.column_dimensions[get_column_letter(column)].width = 18

    def cell(value: Value) -> object:
        if not isinstance(value, str):
            return _plain(value)
        # The cell's type keeps a formula from running. An apostrophe of its own must still survive `clean`.
        text = ILLEGAL_CHARACTERS_RE.sub("", guard(value) if value.startswith("'") else value)
        if not text.startswith(("=", "+", "-", "@", "#")):
            return text
        typed = WriteOnlyCell(sheet, text)
        typed.data_type = "s"
        typed.quotePrefix = True
        return typed

    for row in rows:
        sheet.append([cell(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _plain(value: Value) -> Value:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else round(float(value), 4)
    return value
