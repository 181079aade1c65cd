"""Text as people type it and as spreadsheets keep it."""

import re
import unicodedata
from functools import lru_cache

from accounts.languages import in_quotes
from accounts.names import LONGEST_NAME, fold_name, normalised

# A spreadsheet would run these as formulas. Apostrophes before them count, so that guarding can be undone.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_INVISIBLE = re.compile("[\0\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_PUNCTUATION = str.maketrans("‘’ʼ`´“”‐‑–—", "'''''\"\"----")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def clean(cell: str) -> str:
    """One line with single spaces, composed accents, and no apostrophe that `guard` put there."""
    text = " ".join(normalised("NFC", _INVISIBLE.sub("", cell)).split())
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for spellings that differ only in letter case, spaces, or the style of apostrophes and dashes."""
    return fold_name(name.translate(_PUNCTUATION))


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in normalised("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """Only the letters and digits, in lower case: "Monkeys’ Dance" is "monkeysdance"."""
    return "".join(filter(str.isalnum, without_accents(text[:200]).casefold()))


def word_set(text: str) -> set[str]:
    return set(text.split())


def quoted(text: str) -> str:
    """A cell, fit to stand in a message."""
    shown = "".join(c if c.isprintable() else "�" for c in text[:60])
    return in_quotes(f"{shown}…" if len(text) > 60 else shown)


def numbered_apart(names: dict[int, str]) -> dict[int, str]:
    """Namesakes become "Sam" and "Sam (2)", so that a file can tell them apart."""
    taken = {name_key(name) for name in names.values()}
    seen: dict[str, int] = {}
    result = {}
    for number, name in names.items():
        key, unique = name_key(name), name
        if key in seen:
            while name_key(unique) in taken:
                seen[key] += 1
                unique = f"{name[: LONGEST_NAME - 8].rstrip()} ({seen[key]})"
            taken.add(name_key(unique))
        seen.setdefault(key, 1)
        result[number] = unique
    return result
