"""Bytes to text, in whichever encoding a spreadsheet saved them."""

import codecs
import re

from django.utils.translation import gettext as _

from leagues.files.report import Refused, Report

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" write in the West, and "CSV" in central Europe.
_LATIN = ["cp1252", "mac_roman", "cp850", "cp1250"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
_SAMPLE = 50_000


def decode(data: bytes, report: Report) -> str:
    text = _decode(data, report)
    sample = text[:2000]
    if len(re.findall(r"[\x01-\x08\x0e-\x19\x1c-\x1f]", sample)) > len(sample) / 50:
        raise Refused(_("This is not a spreadsheet. Save it as CSV or xlsx, or paste its cells."))
    return text


def _decode(data: bytes, report: Report) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) / 8:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Rows that were added in another program may be UTF-8 while the rest is not.
    lines = data.splitlines(keepends=True)
    encoding = _guess(b"".join(line for line in lines if not _is_utf8(line))[:_SAMPLE])
    if encoding != "cp1252":
        report.notes.append(_("The file seems to be in the encoding %s. Check the names.") % encoding)
    return "".join(line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines)


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or "�" not in line.decode(errors="replace")


def _guess(sample: bytes) -> str:
    """Statistics go wrong on a few names with a few accents, so they are kept for other scripts."""
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if in_runs > len(re.findall(rb"[\x80-\xff]", sample)) / 2:
        from charset_normalizer import from_bytes  # 3 MB that few servers ever need

        best = from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
        if best:
            return best.encoding
    return min(_LATIN, key=lambda encoding: _oddities(sample.decode(encoding, "replace")))


def _oddities(text: str) -> int:
    """Count what names do not have: symbols, and capitals in the middle of a word."""
    count = 0
    for match in re.finditer(r"[^\x00-\x7f’–—\xa0“”„]", text):
        before, letter, after = text[match.start() - 1], match[0], text[match.end() : match.end() + 1]
        misplaced = letter.isupper() and (before.islower() or (before.isupper() and after.islower()))
        count += misplaced or not letter.isalpha()
    return count
