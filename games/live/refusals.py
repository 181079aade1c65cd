"""A sentence for each way in which a message can be refused."""

import json

from django.utils.translation import gettext_lazy as _

SENTENCES = {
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
    "no-such-coconut": _("There is no coconut there."),
    "same-coconut": _("Pick two different coconuts."),
    "no-such-colour": _("There are no monkeys of that colour."),
    "banned-colour": _("You named that colour last time. Pick another."),
    "no-such-card": _("That card is not on the table."),
    "card-covered": _("You have a coconut on that card already."),
    "bad-pose": _("A pose is eight angles."),
    "not-saved": _("The server could not save your move. Nothing is lost: please try again."),
}


def refusal(code: str) -> str:
    return json.dumps({"type": "refused", "code": code, "message": str(SENTENCES[code])})
