"""How much an import takes. Anything larger is refused before it is read through."""

import io
import zipfile

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from leagues.files.report import Refused, Report

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_PASTED_BYTES = 2 * MEGABYTE  # Django refuses a form of more than 2.5 MB without a word of why.
MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_CELLS = 1_600_000  # of a workbook, empty ones included. The longest export has 15 in a row.
MAX_ENTRIES = 400_000  # objects in JSON, or elements in XML
MAX_ACCOUNTS = 500
# The header must be among this many rows that are not empty. They do not count towards MAX_ROWS.
HEADER_ROWS = 30
# Beyond these, an import or export gets a process of its own, or live matches would wait for it.
LIGHT_BYTES = 30_000
LIGHT_UNPACKED_BYTES = 100_000
LIGHT_RESULTS = 200


def is_heavy(data: bytes) -> bool:
    if len(data) > LIGHT_BYTES:
        return True
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(entry.file_size for entry in archive.infolist()) > LIGHT_UNPACKED_BYTES
    except Exception:  # No archive, or a damaged one, which can make zipfile raise almost anything.
        return False


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The file is larger than %(limit)d MB. Split it, and import each part.")
        raise Refused(message % {"limit": MAX_BYTES // MEGABYTE})


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        message = _("The file has more than %(limit)s entries. Export fewer plays at a time.")
        raise Refused(message % {"limit": number_format(MAX_ENTRIES, force_grouping=True)})


def note_too_wide(report: Report) -> None:
    report.is_cut_off = True
    message = _(
        "Only the first %d columns are read, and the file has more. Move any that matter to the left."
    )
    report.notes.append(message % MAX_COLUMNS)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        message = _("The file has more than %(limit)s rows. Split it, and import each part.")
        raise Refused(message % {"limit": number_format(MAX_ROWS, force_grouping=True)})
