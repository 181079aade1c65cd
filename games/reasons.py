"""The reasons that the site itself writes in a result's log. They are stored in English, for all readers."""

from django.utils.translation import gettext, gettext_noop

BY_THE_OWNER = gettext_noop("By the site's owner")
MERGED = gettext_noop("Merged with a duplicate entry")
LINKED = gettext_noop("Linked to an account")
AS_A_GUEST = gettext_noop("Played as a guest")
CALLED_OFF = gettext_noop("The table had been called off.")
WRONG_WINNER = gettext_noop("The wrong winner was tapped.")

_ALL = {BY_THE_OWNER, MERGED, LINKED, AS_A_GUEST, CALLED_OFF, WRONG_WINNER}


def translated(reason: str) -> str:
    """What a person typed stays as it is."""
    return gettext(reason) if reason in _ALL else reason
