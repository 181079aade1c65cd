"""The moves of Monkeys' Dance as sentences. People count cards from 1."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.rules.base import Event

# Left and right are the screen's.
SEGMENTS = (
    _("left upper arm"),
    _("left forearm"),
    _("right upper arm"),
    _("right forearm"),
    _("left thigh"),
    _("left shin"),
    _("right thigh"),
    _("right shin"),
)

SENTENCES = {
    "round": _("Round %(number)s begins."),
    "ready": _("%(name)s is ready and sings."),
    "count-in": _("Three, two, one…"),
    "reveal": _("The monkeys are shown."),
    "place": _("%(name)s drops a coconut on card %(card)s."),
    "done": _("%(name)s stops searching."),
    "pick": _("%(name)s takes card %(card)s."),
    "refill": _("The cards in the box are dealt back onto the table."),
}
# The rest goes unsaid: a race is quicker than speech, and the task that follows says more.
SPOKEN = {
    "ready": _("%(name)s is ready."),
    "count-in": _("Three, two, one!"),
    "done": _("%(name)s is done."),
    "pick": _("%(name)s takes a card."),
    "refill": _("Here come more cards."),
}


def describe(event: Event, names: Sequence[str]) -> str:
    if event["type"] == "score":
        return " ".join(_score_sentences(event, names)) or gettext("Nobody wins a card.")
    return str(SENTENCES[event["type"]]) % {
        "name": names[event["seat"]] if "seat" in event else "",
        "card": event.get("card", 0) + 1,
        "number": event.get("number"),
    }


def speak(event: Event, names: Sequence[str]) -> str:
    if event["type"] == "score":
        return " ".join(_spoken_score(event, names)) or gettext("Nobody gets a card.")
    return str(SPOKEN.get(event["type"], "")) % {"name": names[event["seat"]] if "seat" in event else ""}


def _spoken_score(event: Event, names: Sequence[str]) -> list[str]:
    sentences = []
    for seat, name in enumerate(names):
        if won := len(event["won"][seat]):
            sentence = ngettext("%(name)s gets %(count)s card!", "%(name)s gets %(count)s cards!", won)
            sentences.append(sentence % {"name": name, "count": won})
        if seat in event["mis_bent"]:
            sentences.append(gettext("Oops, %(name)s's monkey is not like the card.") % {"name": name})
        if paid := event["paid"][seat]:
            sentence = ngettext(
                "%(name)s gives %(count)s card back.", "%(name)s gives %(count)s cards back.", paid
            )
            sentences.append(sentence % {"name": name, "count": paid})
    return sentences


def _score_sentences(event: Event, names: Sequence[str]) -> list[str]:
    sentences = []
    for seat, name in enumerate(names):
        if seat in event["mis_bent"]:
            sentences.append(gettext("%(name)s's monkey matches no card.") % {"name": name})
        for card in event["won"][seat]:
            sentences.append(gettext("%(name)s wins card %(card)s.") % {"name": name, "card": card + 1})
        if paid := event["paid"][seat]:
            sentence = ngettext("%(name)s pays %(count)s card.", "%(name)s pays %(count)s cards.", paid)
            sentences.append(sentence % {"name": name, "count": paid})
    return sentences
