"""How names are tidied for showing, and folded for comparing."""

import re
import unicodedata
from functools import cache
from typing import Literal

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override

LONGEST_NAME = 40
# Longer text is left as it is, and equals no name. Folding can make it 18 times as long, in quadratic time.
LONGEST_FOLDED = 1000
NAME_TAKEN = _("Someone has this name already. Try adding a letter or a number.")
UNNAMED_GUEST = _("Little monkey")
# The names that the site itself gives are stored in English, so that they compare equal in every language.
GUEST_NAME, DELETED_NAME, DUPLICATE_NAME = "Little monkey", "Deleted player", "Duplicate entry"
HIDDEN_NAME = "A club member"  # how a club's child is named to outsiders
GIVEN_NAMES = {
    GUEST_NAME: UNNAMED_GUEST,
    DELETED_NAME: _("Deleted player"),
    DUPLICATE_NAME: _("Duplicate entry"),
    HIDDEN_NAME: _("A club member"),
}
# Phones put in the curly and long kinds by themselves, and a dash for two hyphens.
_APOSTROPHE = re.compile("[‘’‚‛ʼʻʹ′`]| \u0301")  # the last is what NFKC makes of ´
_QUOTE = re.compile("[“”„‟«»]")
_DASH = re.compile("[-\u2010-\u2015\u2212]+")
_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them
# These leave no mark either: selectors of a glyph's variant, and letters and signs that are blank.
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def translated_name(name: str) -> str:
    return str(GIVEN_NAMES.get(name, name))


def normalised(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    return text if len(text) > LONGEST_FOLDED else unicodedata.normalize(form, text)


def tidy_name(name: str) -> str:
    """One line, without control characters or marks that would turn the text around it."""
    if len(name) > LONGEST_FOLDED:
        return name
    spaced = " ".join(normalised("NFC", name).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def fold_name(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, invisible characters or punctuation's style."""
    if len(name) > LONGEST_FOLDED:
        return name
    return _DASH.sub("-", _QUOTE.sub('"', _APOSTROPHE.sub("'", login_spelling(name))))


def login_spelling(name: str) -> str:
    """A log-in name as stored: with its punctuation, in which alone two older accounts may differ."""
    if len(name) > LONGEST_FOLDED:
        return name
    seen = _UNSEEN.sub("", tidy_name(name))  # first, or one of them would keep an accent off its letter
    return " ".join(normalised("NFKC", normalised("NFKC", seen).casefold()).split())


def fold_for_search(name: str) -> str:
    """Without accents too, so that "zoe" finds Zoë."""
    return "".join(c for c in normalised("NFD", fold_name(name)) if not unicodedata.combining(c))


def is_reserved(name: str) -> bool:
    """Whether it reads like a name that the site gives, such as "Deleted player (2)"."""
    # In any language, since another reader would see it beside the site's own.
    letters = _letters(name)
    return any(letters in _reserved_in(language) for language, _name in settings.LANGUAGES)


@cache
def _reserved_in(language: str) -> set[str]:
    with override(language):
        return {_letters(str(each)) for each in (*GIVEN_NAMES, *GIVEN_NAMES.values())}


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, fold_name(name)[:LONGEST_FOLDED]))


def check_not_reserved(name: str) -> None:
    if is_reserved(name):
        raise ValidationError(_("The site uses this name itself. Please choose another."), code="reserved")


def clean_name(name: str) -> str:
    name = tidy_name(name)
    if not fold_name(name):
        raise ValidationError(_("Please type a name."), code="required")
    if max(len(name), len(fold_name(name)) // 2) > LONGEST_NAME:
        message = _("A name can have %(limit)d letters at most.") % {"limit": LONGEST_NAME}
        raise ValidationError(message, code="max_length")
    return name
