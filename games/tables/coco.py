"""Coco Crazy as HTML and as words. A coconut is only ever named by the hour at which it stands now."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from games.rules.base import Event
from games.rules.coco.state import Inside
from games.rules.coco.view import CocoView
from games.tables.parts import cached, render
from games.tables.scene import Person, Scene


class Colour(NamedTuple):
    number: int
    symbol: str  # pictures in static/art/coco.svg
    monkey: str
    gang: str
    name: Any  # translated when it is shown


COLOURS = tuple(
    Colour(number, f"symbol-{number}", f"monkey-{number}", f"gang-{number}", name)
    for number, name in enumerate((_("red"), _("orange"), _("yellow"), _("green"), _("blue"), _("purple")))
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
}
TOOK = _("%(name)s guesses %(colour)s at %(hour)s o’clock, and wins a monkey!")


def parts(scene: Scene[CocoView]) -> dict[str, str]:
    view = scene.view
    mine = scene.seat if scene.can_act else None
    asked = None if mine is None else view.asked[mine]
    drawn = {
        "ring": _ring(view.hours, scene.can_act),
        "inside": _inside(view.shown, asked == "close"),
        "die": _die(None, True) if asked == "roll" else _die(view.die, False),
        "ask": _own_task(scene, mine, asked) if mine is not None and asked else _task_of_others(scene),
        "doings": _doings(view.asked, view.opened),
    }
    for person, held, banned in zip(scene.people, view.monkeys, view.banned, strict=True):
        drawn[f"seat-{person.seat}"] = _seat(person, held, banned, view.target, person.seat == scene.seat)
    return drawn


def describe(event: Event, names: Sequence[str]) -> str:
    kind = event["type"]
    words = ROLLS[event["symbol"]] if kind == "roll" else TOOK if event.get("took") else WORDS[kind]
    return str(words) % {
        **event,
        "name": names[event["seat"]] if "seat" in event else "",
        "colour": COLOURS[event["colour"]].name if "colour" in event else "",
    }


def speak(event: Event, names: Sequence[str]) -> str:
    return describe(event, names)


def _own_task(scene: Scene[CocoView], seat: int, kind: str) -> str:
    view, guided = scene.view, scene.company.guided
    if kind in ("guess", "joker"):
        return _ask(kind, guided, held=view.monkeys[seat], banned=view.banned[seat])
    return _ask(kind, guided, inside=view.shown[0] if view.shown else None)


def _task_of_others(scene: Scene[CocoView]) -> str:
    asked = scene.view.asked
    waited_for = [seat for seat, kind in enumerate(asked) if kind]
    if scene.outcome or not waited_for:
        return _wait(None, None)
    seat = waited_for[0]
    return _wait(asked[seat], scene.people[seat]) if len(waited_for) == 1 else _wait("look", None)


@cached()
def _ring(hours: tuple[int, ...], can_act: bool) -> str:
    return render("games/coco/ring.html", hours=hours, can_act=can_act)


@cached()
def _inside(shown: tuple[Inside, ...], can_close: bool) -> str:
    opened = [(inside.hour, _colour_of(inside)) for inside in shown]
    return render("games/coco/inside.html", opened=opened, can_close=can_close)


@cached()
def _die(symbol: str | None, can_roll: bool) -> str:
    return render("games/coco/die.html", face=f"die-{symbol or 'blank'}", can_roll=can_roll)


@cached()
def _ask(
    kind: str,
    guided: bool,
    held: tuple[int, ...] = (),
    banned: int | None = None,
    inside: Inside | None = None,
) -> str:
    return render(
        "games/coco/ask.html",
        kind=kind,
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


@cached()
def _doings(asked: tuple[str | None, ...], opened: tuple[int | None, ...]) -> str:
    """Changes with nearly every move, so it is a few bytes from which the page marks seats and coconuts."""
    return format_html(
        '<div id="doings" data-asked="{}" data-opened="{}" hidden></div>',
        ",".join(kind or "" for kind in asked),
        ",".join(str(hour or "") for hour in opened),
    )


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
    return render("games/coco/haul.html", colours=COLOURS, held=held, banned=banned, target=target)


def _colour_of(inside: Inside) -> Colour | None:
    return None if inside.colour is None else COLOURS[inside.colour]
