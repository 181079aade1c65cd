"""What one cell means. Each reader raises BadCell with a message that names the cause."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.languages import labelled
from accounts.names import clean_name, normalised
from leagues.files.report import BadCell, Report
from leagues.files.sheet import Record
from leagues.files.text import clean, keyword, name_key, quoted

T = TypeVar("T")

MAX_SCORE = 999
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|#+)")
_NUMBER = re.compile(r"\+?[0-9]{1,9}([.,][0-9]{0,20})?(e[+-]?[0-9]{1,2})?")
_PLACE = re.compile(
    r"(?:[=#t]|joint|tied|place|platz)? ?([0-9]{1,2}) ?(?:st|nd|rd|th|er|e|o|°)?\.? ?(?:=|place|platz)?"
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_YES = {"yes", "y", "true", "1", "x", "ja", "oui", "si", "wahr", "j", "vrai", "waar"}
_NO = {"no", "n", "false", "0", "nein", "non", "nee", "falsch", "faux", "onwaar"}
_YES |= {"w", "win", "won", "winner", "sieg", "gewonnen", "gagne", "gano"}
_NO |= {"l", "loss", "lost", "lose", "loser", "verloren", "perdu", "perdio"}
_MOST_NAMES = 100  # in one cell
_TICKS = set("✓✔✅🏆*")
_AND = r"\s(?:and|und|et|en|y|vs?\.?|[-–])\s"


def read_cell(record: Record, column: str, reader: Callable[[str], T], report: Report) -> T | None:
    """None if the cell is bad. The report then has the fault."""
    try:
        return reader(record[column])
    except BadCell as error:
        report.fault(record.row, str(error))
        return None


@lru_cache(maxsize=4096)
def read_name(text: str) -> str:
    if not text:
        raise BadCell(_("The name is missing."))
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell(_("%s is a spreadsheet's error, not a name.") % quoted(text))
    if re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]", text):
        raise BadCell(_("The name %s has a character that cannot be read. Type it again.") % quoted(text))
    try:
        return clean_name(text)
    except ValidationError as error:
        raise BadCell(labelled(quoted(text), error.message)) from error


def whole_number(text: str) -> int | None:
    """Also "12.0" and "1.2E+01", as spreadsheets write them."""
    text = normalised("NFKC", text).lower()
    if _NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    return None


def read_place(text: str) -> int:
    if not text:
        raise BadCell(_("The place is missing."))
    if keyword(text) in _ORDINALS:
        return _ORDINALS.index(keyword(text)) + 1
    match = _PLACE.fullmatch(name_key(text))
    place = int(match[1]) if match else whole_number(text)
    if not place:
        raise BadCell(_("%s is not a place. Write 1 for the winner, then 2, 3…") % quoted(text))
    return place


def read_score(text: str) -> int | None:
    if text in ("", "-", "–"):
        return None
    score = whole_number(text)
    if score is None or score > MAX_SCORE:
        message = _("The score %(score)s is not a whole number from 0 to %(most)d.")
        raise BadCell(message % {"score": quoted(text), "most": MAX_SCORE})
    return score


def says_yes(text: str) -> bool:
    return keyword(text) in _YES or text.rstrip("\ufe0f") in _TICKS


def is_yes_or_no(text: str) -> bool:
    return says_yes(text) or keyword(text) in _NO or text in ("-", "–")


def read_yes_or_no(text: str) -> bool | None:
    if text and not is_yes_or_no(text):
        raise BadCell(_("%s is neither yes nor no.") % quoted(text))
    return says_yes(text) if text else None


def split_names(text: str) -> list[str]:
    """A comma parts names only where nothing stronger does, so that "Lee, Ann; Roy, Bob" are two."""
    marks = r"[;|+\n]" if re.search(r"[;|+\n]", text.strip()) else "[,/]"
    return list(filter(None, map(clean, re.split(f"{marks}|&|{_AND}", text, maxsplit=_MOST_NAMES))))


def read_table(text: str) -> str:
    """Any label will do. "Table 1", "1" and "1.0" are the same one."""
    if keyword(text) in ("", "na", "nan", "null", "inf", "infinity") or _SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell(_("The table's number is missing."))
    label = re.sub(r"^(table|tisch|tafel|mesa|#) ?(?=[0-9])", "", name_key(text))
    number = whole_number(label)
    return label if number is None else str(number)
