"""The cells of an xlsx file, as text."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from leagues.files import limits
from leagues.files.report import Refused

Rows = list[tuple[int, list[str]]]  # Each row that is not empty, with its number.

_LAST_ROW = 1_048_576
_FILLED_ROW = re.compile(rb"</(?:v|is)></c></row>")


def read_workbook(data: bytes) -> dict[str, Rows]:
    """The visible sheets, by name."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which are not needed.
            return _sheets(data)
    except Refused:
        raise
    except Exception as error:  # A damaged archive can make zipfile or openpyxl raise almost anything.
        raise Refused(_("This xlsx file is damaged, or is not one. Save it again as xlsx or CSV.")) from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
        if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            message = _("Unpacked, the file is larger than %(limit)d MB. Split it, or save it as CSV.")
            raise Refused(message % {"limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE})
        if "content.xml" in archive.namelist():
            raise Refused(_("This is an OpenDocument file. Save it as xlsx or CSV, or paste its cells."))
        # A quick count spares parsing a sheet that is plainly too long.
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        rows = sum(len(_FILLED_ROW.findall(archive.read(name))) for name in sheets)
        limits.check_rows(rows - limits.HEADER_ROWS)


def _sheets(data: bytes) -> dict[str, Rows]:
    import openpyxl  # 5 MB that a server is spared until someone sends a workbook

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, Rows] = {}
    filled = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs declare too small a range.
        rows = sheets[sheet.title] = []
        for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
            cells = [_text(value) for value in values[: limits.MAX_COLUMNS]]
            if any(map(str.strip, cells)):
                rows.append((number, cells))
                filled += 1
                limits.check_rows(filled - limits.HEADER_ROWS)
    book.close()
    return sheets


def _text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
