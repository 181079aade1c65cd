"""A quick pass over an xlsx file's XML, before openpyxl loads it.

openpyxl holds a whole row in memory however long it is, and does not tell of hidden rows, or of formulas
that have no value.
"""

import io
import zipfile
from contextlib import suppress
from xml.parsers import expat

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from leagues.files import limits, progress
from leagues.files.report import Refused

_NEVER_LOADED = ("xl/calcChain", "xl/pivotCache/", "xl/media/", "xl/externalLinks/")
_MOST_IN_A_ROW = 200_000  # elements, of a row or of a part that has no rows, such as the styles
_MOST_STRINGS = 500_000
_LAST_COLUMN = "CV"  # the hundredth


class Survey:
    def __init__(self, data: bytes) -> None:
        self.rows = self.hidden_rows = self.formulas_without_value = 0
        self.is_too_wide = False
        self._elements = self._row_began = self._cells = self._strings = self._column = 0
        self._cell: dict[str, str] = {}
        self._is_hidden = self._awaits_value = False
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
            if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                message = _("Unpacked, the file is larger than %(limit)d MB. Split it, or save it as CSV.")
                raise Refused(message % {"limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE})
            if "content.xml" in archive.namelist():
                raise Refused(_("This is an OpenDocument file. Save it as xlsx or CSV, or paste its cells."))
            for name in archive.namelist():
                if not name.startswith(_NEVER_LOADED):
                    self._read(archive.read(name))

    def _read(self, part: bytes) -> None:
        self._cells += part.count(b"<c ") + part.count(
            b"<c>"
        )  # Counting spares parsing what is plainly too much.
        self._row_began, self._column, self._awaits_value = self._elements, 0, False
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._element
        self._parser.EntityDeclHandler = _refuse_entities
        with suppress(expat.ExpatError):  # Not every part is XML. openpyxl will object if it has to be.
            for start in progress.counted(_("Opening the workbook"), range(0, len(part), limits.MEGABYTE)):
                self._parser.Parse(part[start : start + limits.MEGABYTE])
            self._parser.Parse(b"", True)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        tag = name.rpartition(":")[2]
        if tag == "c":
            self._cell, self._awaits_value = attributes, False
            self._column += 1
            self._parser.CharacterDataHandler = None
        elif tag in ("v", "t"):
            self._parser.CharacterDataHandler = self._value
        elif (
            name in ("f", "x:f") and self._column and self._cell.get("t") != "str"
        ):  # "str" may well be an empty text
            self.formulas_without_value += 1
            self._awaits_value = True
        elif tag in ("row", "si"):
            self.rows += tag == "row"
            self._strings += tag == "si"
            self._row_began, self._column, self._cell = self._elements, 0, {}
            self._is_hidden = attributes.get("hidden") in ("1", "true")
        if self._elements - self._row_began > _MOST_IN_A_ROW:
            raise Refused(
                _("The workbook has a row or a list of formats that is far too long. Save it as CSV.")
            )
        if (
            self._cells > limits.MAX_CELLS
            or self._strings > _MOST_STRINGS
            or self._elements > 4 * limits.MAX_CELLS
        ):
            message = _(
                "The workbook has too many cells: the limit is %(limit)s. Split it, or save it as CSV."
            )
            raise Refused(message % {"limit": number_format(limits.MAX_CELLS, force_grouping=True)})

    def _value(self, _text: str) -> None:
        """The cell is not empty."""
        self._parser.CharacterDataHandler = None
        self.formulas_without_value -= self._awaits_value
        self.hidden_rows += self._is_hidden
        self._is_hidden = self._awaits_value = False
        letters = self._cell.get("r", "").rstrip("0123456789")
        if self._column > limits.MAX_COLUMNS or (len(letters), letters) > (2, _LAST_COLUMN):
            self.is_too_wide = True


def _refuse_entities(*_declaration: object) -> None:
    raise ValueError("An entity can swell without bounds, and no spreadsheet writes one.")
