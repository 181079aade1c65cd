"""xlsx files with a sheet that no library would write."""

import io
import zipfile

from leagues.files.writing import as_xlsx


def text_cell(text, more=""):
    return f'<c t="inlineStr" {more}><is><t>{text}</t></is></c>'


def workbook(rows):
    """`rows` is the XML inside `sheetData`."""
    sheet = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(as_xlsx([]))) as blank,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in blank.namelist():
            is_sheet = name == "xl/worksheets/sheet1.xml"
            archive.writestr(name, f"{sheet}{rows}</sheetData></worksheet>" if is_sheet else blank.read(name))
    return out.getvalue()
