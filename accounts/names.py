"""How names are tidied for showing, and folded for comparing."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 40
NAME_TAKEN = _("Someone has this name already. Try adding a letter or a number.")
UNNAMED_GUEST = _("Little monkey")
_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them


def tidy_name(name: str) -> str:
    """One line, without control characters or marks that would turn the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def fold_name(name: str) -> str:
    """Equal for names that differ only in letter case, Unicode form or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy_name(name)).casefold())
    return " ".join("".join(c for c in folded if c not in _JOINERS and c not in "\ufe0e\ufe0f").split())


def clean_name(name: str) -> str:
    name = tidy_name(name)
    if not fold_name(name):
        raise ValidationError(_("Please type a name."), code="required")
    if max(len(name), len(fold_name(name)) // 2) > LONGEST_NAME:
        message = _("A name can have %(limit)d letters at most.") % {"limit": LONGEST_NAME}
        raise ValidationError(message, code="max_length")
    return name
