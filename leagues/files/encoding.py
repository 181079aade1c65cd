"""Bytes to text, in whichever encoding a spreadsheet saved them."""

import re
from itertools import islice

from django.utils.translation import gettext as _

from leagues.files.report import Refused, Report

# No spreadsheet saves a club's list in these, and a few names can look like them.
_RARE = ["utf-7", "hz", "mac-latin2", "cp852", "cp857", "cp861", "cp720", "koi8-t"]
_WESTERN = "cp1252"
_MOST_CHOICES = 12
# A Latin letter that runs into a symbol, or into another alphabet.
_GARBLED = re.compile(r"[A-Za-z][^\0-\x7f\xa0\xc0-\u024f\u1e00-\u1eff’–—°º´]")


def decode(data: bytes, report: Report) -> str:
    import chardet  # 25 MB that a server is spared until someone imports a file

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        max_bytes=len(data) or 1,
        compat_names=False,
        exclude_encodings=_RARE,
    )
    scores = {guess["encoding"] or "utf-8": guess["confidence"] for guess in guesses}
    encoding = next(iter(scores))
    if not encoding.startswith(("utf", "ascii")):
        encoding = _choose(data, scores, report)
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if len(re.findall(r"[\x01-\x08\x0e-\x19\x1c-\x1f]", text[:2000])) > len(text[:2000]) / 50:
        raise Refused(_("This is not a spreadsheet. Save it as CSV or xlsx, or paste its cells."))
    return text


def _choose(data: bytes, scores: dict[str, float], report: Report) -> str:
    """A few names leave chardet's guesses nearly level, so the organiser sees how each would spell them."""
    cells = (cell[:40] for cell in re.split(rb"[\r\n,;\t]", data[:500_000]) if not cell.isascii())
    sample = b", ".join(islice(dict.fromkeys(cells), 50))
    spelled = {encoding: sample.decode(encoding, "replace") for encoding in scores}

    # Excel's usual encoding has a head start, or Anaïs would be Anaďs. Few of its names have þ, ð or ý.
    if _WESTERN in scores and not re.search("(?i)[þðý]", spelled[_WESTERN]):
        scores[_WESTERN] *= 1.75
    ranked = sorted(
        scores, key=lambda encoding: (bool(_GARBLED.search(spelled[encoding])), -scores[encoding])
    )
    by_spelling: dict[str, str] = {}
    for encoding in ranked:
        by_spelling.setdefault(spelled[encoding], encoding)
    if _WESTERN in spelled:
        by_spelling[spelled[_WESTERN]] = _WESTERN
    offered = list(by_spelling.values())[:_MOST_CHOICES]
    offered += [name for name in scores if name in (_WESTERN, report.answers.get("encoding:"))]
    choices = {name: f"{spelled[name][:40]} ({_label(name)})" for name in offered}
    chosen = (
        report.ask("encoding", "", None, _("Which spelling is right?"), choices, offered[0]) or offered[0]
    )
    report.notes.append(_("The file is read in the encoding %s. Check the names.") % _label(chosen))
    return chosen


def _label(encoding: str) -> str:
    return encoding.replace("cp125", "Windows-125")
