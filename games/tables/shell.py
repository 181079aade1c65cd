"""The parts and words that are the same for every game."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from games.rules.base import Event
from games.rules.table import Outcome, Stop, WhyVoid
from games.tables.parts import cached, render
from games.tables.scene import Person, Scene

WORDS = {
    "time-out": _("%(name)s ran out of time."),
    "stand-in": _("A bot plays for %(name)s."),
    "return": _("%(name)s is back."),
    "uncover": _("Only %(name)s is looking."),
    "pause": _("The table takes a break."),
    "adjourn": _("The match is adjourned."),
    "resume": _("The match goes on."),
    "call-time": _("Time is called."),
    "void": _("The match is void."),
}
WHY_VOID: dict[WhyVoid, Any] = {
    "called-off": _("An organiser called it off."),
    "everyone-left": _("Everyone left the table."),
    "time-before-a-score": _("Time was called before anyone had scored."),
    "no-score": _("It ended with every score at 0."),
}


def parts(scene: Scene[Any]) -> dict[str, str]:
    away = scene.seat is not None and scene.people[scene.seat].holder == "stand-in"
    going = scene.live and not scene.outcome
    is_host = scene.company.host_seat in scene.seats
    drawn = {
        "notice": _notice(scene.stop, away, scene.seat is not None, is_host) if going else _notice(None),
        "ending": _ending(scene.outcome, scene.people, scene.seat, scene.live)
        if scene.outcome
        else _NO_ENDING,
    }
    if scene.live and scene.shared:
        drawn["cover"] = _cover(scene.people[scene.seat or 0] if scene.covered else None)
    return drawn


def describe(event: Event, names: Sequence[str]) -> str:
    return str(WORDS[event["type"]]) % {"name": names[event["seat"]] if "seat" in event else ""}


def speak(event: Event, names: Sequence[str]) -> str:
    return "" if event["type"] == "uncover" else describe(event, names)


_NO_ENDING = mark_safe('<div id="ending" hidden></div>')


@cached()
def _notice(stop: Stop | None, away: bool = False, is_seated: bool = False, is_host: bool = False) -> str:
    return render("games/table/notice.html", stop=stop, away=away, is_seated=is_seated, is_host=is_host)


@cached()
def _cover(person: Person | None) -> str:
    return render("games/table/cover.html", person=person)


def _ending(outcome: Outcome, people: tuple[Person, ...], seat: int | None, live: bool) -> str:
    rows = sorted(zip(outcome.places, people, strict=True), key=lambda row: row[0].place)
    return render(
        "games/table/ending.html",
        void=outcome.void,
        why_void=outcome.why_void and WHY_VOID[outcome.why_void],
        rows=rows,
        winners=[person for place, person in rows if place.won],
        i_won=live and seat is not None and outcome.places[seat].won,
    )
