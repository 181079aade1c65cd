"""The strip that says what to do now, with the one button for it."""

from django.utils.translation import gettext_lazy as _

from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView
from games.tables.parts import cached, render
from games.tables.scene import Scene

# For a seat that is being asked.
TASKS = {
    "bend": _("Pick a card, in secret."),
    "classic": _("Find the others' cards!"),
    "simple": _("Find the monkey's card!"),
    "duel": _("Find the other monkey's card!"),
    "duel-second": _("Now cover your own card!"),
    "score": _("This is how it went."),
    "pick": _("Take any card!"),
}
# For everyone else.
NEWS = {
    "bend": _("Bending, in secret…"),
    "sing": _("Ooh, ooh, ooh! Aah, aah, aah!"),
    "count-in": _("Get ready…"),
    "search": _("The search is on."),
    "score": _("This is how it went."),
    "pick": _("A free card is being picked."),
    "over": _("The match is over."),
}


def part(scene: Scene[DanceView]) -> str:
    view, seat = scene.view, scene.seat
    variant = VARIANTS[view.variant]
    asked = scene.can_act and seat in view.waiting_for
    saying: str = view.phase
    coconuts = 0
    if asked and seat is not None and view.phase == "search":
        coconuts = view.coconuts_left[seat]
        saying = "duel-second" if variant.mode == "duel" and coconuts == 1 else variant.mode
    elif scene.can_act and not asked and view.phase == "bend" and view.bender in (None, seat):
        saying = "sing"
    free = view.round <= variant.free_rounds
    return _call(view.phase, view.round, free, asked, saying, seat if coconuts else None, coconuts)


@cached(2048)
def _call(
    phase: str, number: int, free: bool, asked: bool, saying: str, seat: int | None, coconuts: int
) -> str:
    return render(
        "games/dance/call.html",
        phase=phase,
        round=number,
        free=free,
        asked=asked,
        words=(TASKS if asked else NEWS)[saying],
        seat=seat,
        coconuts=range(coconuts),
    )
