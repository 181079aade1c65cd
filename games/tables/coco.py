"""Coco Crazy as HTML and as words. A coconut is only ever named by the hour at which it stands now."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from games.rules.base import Event
from games.rules.coco.state import Inside
from games.rules.coco.view import CocoView
from games.rules.sharing import UNCOVER
from games.tables.parts import cached, render
from games.tables.scene import Person, Scene


class Colour(NamedTuple):
    number: int
    symbol: str  # pictures in static/art/coco.svg
    monkey: str
    gang: str
    name: Any  # translated when it is shown
    monkeys: Any = ""  # its whole gang, in words


# A colour's name never stands before a noun in a sentence, where other languages would have to inflect it.
_COLOUR_WORDS = (
    # Translators: a colour's name stands alone, as on a button or in "Ann says red".
    (_("red"), _("Red monkeys")),
    (_("orange"), _("Orange monkeys")),
    (_("yellow"), _("Yellow monkeys")),
    (_("green"), _("Green monkeys")),
    (_("blue"), _("Blue monkeys")),
    (_("purple"), _("Purple monkeys")),
)
COLOURS = tuple(
    Colour(number, f"symbol-{number}", f"monkey-{number}", f"gang-{number}", *words)
    for number, words in enumerate(_COLOUR_WORDS)
)

ROLLS = {
    "eyes": _("%(name)s rolls the eyes: everyone looks."),
    "arrows": _("%(name)s rolls the arrows: everyone swaps."),
    "turn": _("%(name)s rolls the turn."),
    "guess": _("%(name)s rolls the question mark."),
    "joker": _("%(name)s rolls the joker."),
}
WORDS = {
    "look": _("%(name)s looks into the coconut at %(hour)s o’clock."),
    "swap": _("%(name)s swaps the coconuts at %(a)s and %(b)s o’clock."),
    "turn": _("The board turns a quarter clockwise: each coconut moves on three hours."),
    "guess": _("%(name)s guesses %(colour)s at %(hour)s o’clock, and gets no monkey."),
    "lay-down": _("%(name)s lets everyone see the board again."),
}
TOOK = _("%(name)s guesses %(colour)s at %(hour)s o’clock, and wins a monkey!")

# A child sees where things happen, so these name no hour.
SPOKEN_ROLLS = {
    "eyes": _("Eyes! Everyone looks."),
    "arrows": _("Arrows! Everyone swaps."),
    "turn": _("Round we go!"),
    "guess": _("%(name)s may guess."),
    "joker": _("%(name)s gets the joker!"),
}
SPOKEN = {
    "look": "",  # all look at once, and the news of it would drown the listener's own task
    "swap": _("%(name)s swaps two coconuts."),
    "turn": _("The board turns."),
    "guess": _("%(name)s says %(colour)s. No monkey this time."),
    "lay-down": _("Everyone, look!"),
}
SPOKEN_TOOK = (
    _("Yes! %(name)s wins the red monkey!"),
    _("Yes! %(name)s wins the orange monkey!"),
    _("Yes! %(name)s wins the yellow monkey!"),
    _("Yes! %(name)s wins the green monkey!"),
    _("Yes! %(name)s wins the blue monkey!"),
    _("Yes! %(name)s wins the purple monkey!"),
)


class Step(NamedTuple):
    """One tap of a move, as static/js/coco/choice.js names it."""

    picture: str
    words: Any  # shown and spoken
    hint: Any  # in the guided match


STEPS = {
    "roll": Step("die-blank", _("Your turn! Roll the die."), _("Its picture says what happens next.")),
    "look": Step("die-eyes", _("Look into a coconut."), _("Each one hides monkeys of one colour.")),
    "close": Step("die-eyes", _("Look, and remember!"), _("Only you can see inside.")),
    "swap": Step("die-arrows", _("Swap two coconuts."), _("Tap one, and then another.")),
    "second": Step("die-arrows", _("Now the other one."), _("The monkeys travel with their coconuts.")),
    "guess": Step("die-guess", _("Guess! Pick a coconut."), _("Do you know who hides in one?")),
    "colour": Step("die-guess", _("Who is inside? Tap a colour."), _("Get it right to win a monkey.")),
    "joker": Step("die-joker", _("Look, swap or guess?"), _("Sure of a colour? Then guess.")),
}
LATER_STEPS = {
    "swap": ("second",),
    "guess": ("colour",),
    "joker": ("look", "swap", "second", "guess", "colour"),
}


def parts(scene: Scene[CocoView]) -> dict[str, str]:
    view = scene.view
    mine = scene.seat if scene.can_act else None
    asked = None if mine is None else view.asked[mine]
    if asked == UNCOVER or (asked == "close" and not view.shown):
        asked = None  # the cover is up, or the coconut is open on another page of this device
    drawn = {
        "ring": _ring(view.hours, scene.can_act),
        "inside": _inside(view.shown, asked == "close"),
        "die": _die(None, True) if asked == "roll" else _die(view.die, False),
        "ask": _own_task(scene, mine, asked) if mine is not None and asked else _task_of_others(scene),
        "doings": _doings(view.asked, view.opened),
        "notes": _notes(view.notes),
    }
    me = None if scene.shared else scene.seat
    return drawn | _seats(scene.people, view.monkeys, view.banned, view.target, me)


def describe(event: Event, names: Sequence[str]) -> str:
    kind = event["type"]
    words = ROLLS[event["symbol"]] if kind == "roll" else TOOK if event.get("took") else WORDS[kind]
    return _filled_in(words, event, names)


def speak(event: Event, names: Sequence[str]) -> str:
    if event["type"] == "roll":
        return _filled_in(SPOKEN_ROLLS[event["symbol"]], event, names)
    return _filled_in(
        SPOKEN_TOOK[event["colour"]] if event.get("took") else SPOKEN[event["type"]], event, names
    )


def _filled_in(words: Any, event: Event, names: Sequence[str]) -> str:
    return str(words) % {
        **event,
        "name": names[event["seat"]] if "seat" in event else "",
        "colour": COLOURS[event["colour"]].name if "colour" in event else "",
    }


def _own_task(scene: Scene[CocoView], seat: int, kind: str) -> str:
    view, guided = scene.view, scene.company.guided
    person = scene.people[seat] if scene.shared else None
    if kind in ("guess", "joker"):
        return _ask(kind, guided, person, held=view.monkeys[seat], banned=view.banned[seat])
    if kind == "look" and not view.rolls and (person is None or seat == view.roller):
        return _ask(kind, guided, person, goal=view.target)
    return _ask(kind, guided, person, inside=view.shown[0] if view.shown else None)


def _task_of_others(scene: Scene[CocoView]) -> str:
    view = scene.view
    waited_for = [seat for seat, kind in enumerate(view.asked) if kind]
    if scene.outcome or not waited_for:
        return _wait(None, None)
    if len(waited_for) > 1:
        return _wait("look", None)
    seat = waited_for[0]
    wants_notes = view.asked[seat] == UNCOVER and not view.opened[seat]
    return _wait(view.die if wants_notes else view.asked[seat], scene.people[seat])


@cached()
def _ring(hours: tuple[int, ...], can_act: bool) -> str:
    return render("games/coco/ring.html", hours=hours, can_act=can_act)


@cached()
def _inside(shown: tuple[Inside, ...], can_close: bool) -> str:
    opened = [(inside.hour, _colour_of(inside)) for inside in shown]
    return render("games/coco/inside.html", opened=opened, can_close=can_close)


@cached(4096)
def _notes(notes: tuple[Inside, ...]) -> str:
    return render("games/coco/notes.html", notes=[(inside.hour, _colour_of(inside)) for inside in notes])


@cached()
def _die(symbol: str | None, can_roll: bool) -> str:
    return render("games/coco/die.html", face=f"die-{symbol or 'blank'}", can_roll=can_roll)


@cached()
def _ask(
    kind: str,
    guided: bool,
    person: Person | None,
    goal: int | None = None,
    held: tuple[int, ...] = (),
    banned: int | None = None,
    inside: Inside | None = None,
) -> str:
    """`person` is who is asked, where several share the page."""
    return render(
        "games/coco/ask.html",
        kind=kind,
        steps={name: STEPS[name] for name in (kind, *LATER_STEPS.get(kind, ()))},
        person=person,
        goal=goal,
        guided=guided,
        colours=COLOURS,
        held=held,
        banned=banned,
        hour=inside and inside.hour,
        found=inside and _colour_of(inside),
    )


@cached(8192)
def _wait(kind: str | None, person: Person | None) -> str:
    return render("games/coco/wait.html", kind=kind, person=person)


@lru_cache(maxsize=1024)
def _doings(asked: tuple[str | None, ...], opened: tuple[int | None, ...]) -> str:
    """Changes with nearly every move, so it is a few bytes from which the page marks seats and coconuts."""
    return format_html(
        '<div id="doings" data-asked="{}" data-opened="{}" hidden></div>',
        ",".join(kind or "" for kind in asked),
        ",".join(str(hour or "") for hour in opened),
    )


@cached()
def _seats(
    people: tuple[Person, ...],
    monkeys: tuple[tuple[int, ...], ...],
    bans: tuple[int | None, ...],
    target: int,
    me: int | None,
) -> dict[str, str]:
    return {
        f"seat-{person.seat}": _seat(person, held, banned, target, person.seat == me)
        for person, held, banned in zip(people, monkeys, bans, strict=True)
    }


@cached()
def _seat(person: Person, held: tuple[int, ...], banned: int | None, target: int, is_me: bool) -> str:
    """Put together from two cached halves, since only the latest pairs of person and haul are kept."""
    who, haul = _who(person, is_me), _haul(held, banned, target)
    look = "coco-seat is-me" if is_me else "coco-seat"
    return mark_safe(f'<li id="seat-{person.seat}" class="{look}"><div>{who} {haul}</div></li>')


@cached(4096)
def _who(person: Person, is_me: bool) -> str:
    return render("games/coco/who.html", person=person, is_me=is_me)


@cached()
def _haul(held: tuple[int, ...], banned: int | None, target: int) -> str:
    """A slot for each colour. Where fewer win, a slot for each monkey that is needed, so that it shows."""
    slots: list[Colour | None] = list(COLOURS)
    if target < len(COLOURS):
        slots = [*(COLOURS[number] for number in held), *[None] * (target - len(held))]
        if banned is not None and banned not in held:
            slots.append(COLOURS[banned])
    return render("games/coco/haul.html", slots=slots, held=held, banned=banned, target=target)


def _colour_of(inside: Inside) -> Colour | None:
    return None if inside.colour is None else COLOURS[inside.colour]
