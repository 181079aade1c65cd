"""A sentence for each way in which a message can be refused."""

import json

from django.utils.translation import get_language, override
from django.utils.translation import gettext_lazy as _

from games.catalogue import CATALOGUE

SHARED = {
    "malformed": _("That message could not be read."),
    "too-large": _("That message is too long."),
    "too-fast": _("That was too much at once. Wait a moment."),
    "too-many-pages": _("Too many pages are open. Please close some."),
    "unknown-move": _("There is no such move in this game."),
    "no-seat": _("You are watching, so you cannot play at this table."),
    "not-host": _("Only the host can do that."),
    "not-started": _("This match has not started."),
    "match-over": _("This match is over."),
    "table-stopped": _("The table is taking a break."),
    "pause-too-fresh": _("The host has paused. After a minute, anyone can go on."),
    "stand-in": _("A bot is playing for you. Take your seat back first."),
    "not-your-turn": _("It is not your move."),
    "stale": _("Too late: the game has moved on."),
    "wrong-phase": _("You cannot do that now."),
    "already-done": _("That has been done already."),
    "not-saved": _("The server could not save your move. Nothing is lost: please try again."),
}
# What the voice says instead, to a child. A game's own sentences are spoken as they stand.
SPOKEN = {
    "too-fast": _("Not so fast!"),
    "no-seat": _("You are only watching."),
    "not-host": _("You cannot do that."),
    "match-over": _("The game is over."),
    "table-stopped": _("We are taking a break."),
    "pause-too-fresh": _("The break is not over yet."),
    "stand-in": _("Tap your face first."),
    "not-your-turn": _("Wait for your turn."),
    "stale": _("Oops, too late!"),
    "wrong-phase": _("Not now!"),
    "already-done": "",
}
TRY_AGAIN = _("Oops! Try again.")
SENTENCES = {code: words for game in CATALOGUE.values() for code, words in game.refusals.items()} | SHARED


def refusal(code: str, language: str = "", game: str = "") -> str:
    """A code that has no sentence gets a general one, so that a slip in one game cannot stop the writer."""
    own = CATALOGUE[game].refusals if game else {}
    with override(language or get_language()):
        message = str(own.get(code) or SENTENCES.get(code) or SHARED["wrong-phase"])
        spoken = str(SPOKEN.get(code, TRY_AGAIN)) if code in SHARED and code not in own else message
    return json.dumps({"type": "refused", "code": code, "message": message, "spoken": spoken})
