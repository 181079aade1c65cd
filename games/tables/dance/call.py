"""The strip that shows and says what to do now, with the one button for it."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.art import avatar
from games.rules.dance.deck import Pose, matching_card
from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView
from games.tables.parts import cached, render
from games.tables.scene import Person, Scene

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
# Where several share the device, and one of them is meant.
TASKS_BY_NAME = {
    "bend": _("%(name)s, pick a card, in secret."),
    "pick": _("%(name)s, take any card!"),
}
# For everyone else.
NEWS = {
    "bend": _("Bending, in secret…"),
    "one-bends": _("%(name)s bends the monkey."),
    "sing": _("Ooh, ooh, ooh! Aah, aah, aah!"),
    "count-in": _("Get ready…"),
    "search": _("The search is on."),
    "score": _("This is how it went."),
    "wait": _("Wait for the others."),
    "pick": _("%(name)s may take any card."),
    "over": _("The match is over."),
}


class Call(NamedTuple):
    phase: str
    round: int
    free: bool  # nobody pays in this round
    asked: bool = False
    saying: str = ""  # a key of TASKS, or of NEWS for a seat that is not asked
    aloud: bool = False
    warning: str = ""  # "costs" in the round when paying begins, and "own" for the guide's advice
    faces: tuple[Person, ...] = ()  # whose turn it is, or who is waited for
    turn: int | None = None  # the seat of this page that is to bend, though perhaps still behind the cover
    shared: bool = False
    seat: int | None = None  # whose coconuts
    coconuts: int = 0
    sought: tuple[int, Pose] | None = None


def part(scene: Scene[DanceView]) -> str:
    view, seat = scene.view, scene.seat
    free_rounds = VARIANTS[view.variant].free_rounds
    waited_for = scene.can_act and seat in view.waiting_for
    call = Call(
        view.phase,
        view.round,
        free=view.round <= free_rounds,
        asked=waited_for and not scene.covered,
        saying=view.phase,
        turn=seat if waited_for and view.phase == "bend" else None,
        shared=scene.live and scene.shared,
    )
    if not call.asked or seat is None:
        return _draw(_news(call, scene))
    call = call._replace(aloud=True)
    if view.phase == "search":
        return _draw(_search(call, scene, seat))
    if view.phase == "bend" and free_rounds and view.round == free_rounds + 1:
        call = call._replace(warning="costs")
    if view.phase == "pick" or (view.phase == "bend" and (call.shared or view.bender is not None)):
        call = call._replace(faces=(scene.people[seat],))
    return _draw(call)


def sought_by(view: DanceView, seat: int) -> tuple[int, Pose] | None:
    """The monkey that a duellist is after: the other's, then their own, whatever the first coconut hit."""
    if VARIANTS[view.variant].mode != "duel" or view.phase != "search" or seat not in view.waiting_for:
        return None
    owner = seat if view.coconuts_left[seat] == 1 else 1 - seat
    pose = view.poses[owner]
    return (owner, pose) if pose else None


def _search(call: Call, scene: Scene[DanceView], seat: int) -> Call:
    view = scene.view
    mode = VARIANTS[view.variant].mode
    call = call._replace(saying=mode, warning="own" if scene.company.guided and mode == "classic" else "")
    if call.shared:
        return call  # each seat's coconuts and task are at its own edge
    call = call._replace(seat=seat, coconuts=view.coconuts_left[seat], sought=sought_by(view, seat))
    if not call.sought or call.sought[0] != seat:
        return call
    # Only the guide, whose hand points at the right card anyway, tells that the first coconut missed.
    if scene.company.guided and (pose := view.poses[1 - seat]):
        covered = [coconut.card for coconut in view.coconuts if coconut.seat == seat]
        if matching_card(pose, covered, VARIANTS[view.variant].tolerance) is None:
            return call._replace(sought=(1 - seat, pose))
    return call._replace(saying="duel-second")


def _news(call: Call, scene: Scene[DanceView]) -> Call:
    view = scene.view
    waited_for = tuple(scene.people[seat] for seat in view.waiting_for)
    if view.phase == "pick":
        return call._replace(faces=waited_for, aloud=scene.can_act)
    if view.phase == "bend" and view.bender is not None and waited_for:
        return call._replace(saying="one-bends", faces=waited_for, aloud=scene.can_act and not scene.covered)
    if view.phase == "score":
        call = call._replace(faces=waited_for)
    if not scene.can_act or scene.covered:
        return call
    if view.phase == "bend":
        return call._replace(saying="sing", faces=waited_for)
    if view.phase in ("search", "score"):
        return call._replace(saying="wait")
    return call


@cached(256)
def _draw(call: Call) -> str:
    """The faces are put in afterwards, so that all tables share the rest."""
    sentences = (TASKS | TASKS_BY_NAME if call.shared else TASKS) if call.asked else NEWS
    words = sentences[call.saying] % {"name": call.faces[0].name if call.faces else ""}
    lit = call.faces[0].seat if call.faces and call.phase != "score" and call.saying != "sing" else None
    strip = _strip(call._replace(faces=()), words, call.sought[0] if call.sought else lit)
    opening, rest = strip.split(">", 1)
    return mark_safe(f"{opening}>{''.join(_face(each.seat, each.avatar) for each in call.faces)}{rest}")


@cached(2048)
def _strip(call: Call, words: str, lit: int | None) -> str:
    return render("games/dance/call.html", call=call, words=words, lit=lit, coconuts=range(call.coconuts))


@cached()
def _face(seat: int, face: str) -> str:
    return format_html('<span class="whose team-{}">{}</span>', seat, avatar(face))
