"""The cells of an xlsx file, as text."""

import io
import warnings
from datetime import datetime, time
from typing import Any

from django.utils.translation import gettext as _

from leagues.files import limits, progress
from leagues.files.report import Refused, Report
from leagues.files.survey import Survey

Rows = list[tuple[int, list[str]]]  # Each row that is not empty, with its number.

_LAST_ROW = 1_048_576


def read_workbook(data: bytes, report: Report | None = None) -> dict[str, Rows]:
    """The visible sheets, by name."""
    try:
        survey = Survey(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which are not needed.
            sheets = _sheets(data, survey)
    except Refused:
        raise
    except Exception as error:  # A damaged archive can make zipfile or openpyxl raise almost anything.
        raise Refused(_("This xlsx file is damaged, or is not one. Save it again as xlsx or CSV.")) from error
    if report:
        _tell_of_the_unseen(survey, report)
    return sheets


def _tell_of_the_unseen(survey: Survey, report: Report) -> None:
    if survey.is_too_wide:
        limits.note_too_wide(report)
    if survey.hidden_rows:
        report.notes.append(_("Hidden rows in the workbook, read like the others: %d.") % survey.hidden_rows)
    if survey.formulas_without_value:
        message = _(
            "Formulas with no stored value, read as empty cells: %d. "
            "To fill them, open the workbook in a spreadsheet program and save it."
        )
        report.notes.append(message % survey.formulas_without_value)


def _sheets(data: bytes, survey: Survey) -> dict[str, Rows]:
    import openpyxl  # 5 MB that a server is spared until someone sends a workbook

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, Rows] = {}
    filled = passed = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs declare too small a range.
        rows = sheets[sheet.title] = []
        in_sheet = sheet.iter_rows(max_col=limits.MAX_COLUMNS, values_only=True)
        for number, values in enumerate(progress.counted(_("Reading the rows"), in_sheet, survey.rows), 1):
            if cells := _cells(values):
                rows.append((number, cells))
                filled += 1
                limits.check_rows(filled - limits.HEADER_ROWS)
            passed += 1
            if passed > 2 * _LAST_ROW:
                raise Refused(_("The workbook has millions of empty rows. Save its sheet as CSV."))
        width = max((len(cells) for _number, cells in rows), default=0)
        for _number, cells in rows:
            cells += [""] * (width - len(cells))
    book.close()
    return sheets


def _cells(values: tuple[Any, ...]) -> list[str]:
    """Up to the last one that has a value. None at all, if they are blank."""
    last, left = 0, len(values) - values.count(None)
    while left:
        left -= values[last] is not None
        last += 1
    cells = [_text(value) for value in values[:last]]
    return cells if any(map(str.strip, cells)) else []


def _text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
