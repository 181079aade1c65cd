"""How names are tidied for showing, and folded for comparing."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 40
NAME_TAKEN = _("Someone has this name already. Try adding a letter or a number.")
UNNAMED_GUEST = _("Little monkey")
# The names that the site itself gives are stored in English, so that they compare equal in every language.
GUEST_NAME, DELETED_NAME, DUPLICATE_NAME = "Little monkey", "Deleted player", "Duplicate entry"
GIVEN_NAMES = {
    GUEST_NAME: UNNAMED_GUEST,
    DELETED_NAME: _("Deleted player"),
    DUPLICATE_NAME: _("Duplicate entry"),
}
_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them
# These leave no mark either: selectors of a glyph's variant, and letters and signs that are blank.
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def translated_name(name: str) -> str:
    return str(GIVEN_NAMES.get(name, name))


def tidy_name(name: str) -> str:
    """One line, without control characters or marks that would turn the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def fold_name(name: str) -> str:
    """Equal for names that differ only in letter case, Unicode form or invisible characters."""
    seen = _UNSEEN.sub("", tidy_name(name))  # first, or one of them would keep an accent off its letter
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seen).casefold()).split())


def fold_for_search(name: str) -> str:
    """Without accents too, so that "zoe" finds Zoë."""
    return "".join(c for c in unicodedata.normalize("NFD", fold_name(name)) if not unicodedata.combining(c))


def clean_name(name: str) -> str:
    name = tidy_name(name)
    if not fold_name(name):
        raise ValidationError(_("Please type a name."), code="required")
    if max(len(name), len(fold_name(name)) // 2) > LONGEST_NAME:
        message = _("A name can have %(limit)d letters at most.") % {"limit": LONGEST_NAME}
        raise ValidationError(message, code="max_length")
    return name
