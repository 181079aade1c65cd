"""The parts and words that are the same for every game."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext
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
# The cover, a notice or the ending speaks for the rest.
SPOKEN = {
    "time-out": _("Time is up, %(name)s!"),
    "stand-in": _("A robot plays for %(name)s."),
    "return": _("%(name)s is back!"),
    "resume": _("Let’s play on!"),
    "call-time": _("Time is up!"),
}
WHY_VOID: dict[WhyVoid, Any] = {
    "called-off": _("An organiser called it off."),
    "everyone-left": _("Everyone left the table."),
    "time-before-a-score": _("Time was called before anyone had scored."),
    "no-score": _("It ended with every score at 0."),
}


def parts(scene: Scene[Any]) -> dict[str, str]:
    going = scene.live and not scene.outcome
    own = tuple([scene.people[seat] for seat in scene.seats]) if going else ()
    away = tuple([person for person in own if person.holder == "stand-in"])
    playing = tuple([person for person in own if person.holder == "person"])
    is_host = scene.company.host_seat in scene.seats
    drawn = {
        "notice": _notice(scene.stop, bool(playing), is_host) if going and scene.stop else _NO_NOTICE,
        "ending": _ending(scene, scene.outcome) if scene.outcome else _NO_ENDING,
    }
    if scene.seats:
        drawn["away"] = _away(away, bool(playing), scene.shared) if away else _NOBODY_AWAY
    if scene.live and scene.shared:
        drawn["cover"] = _cover(scene.seat or 0, own) if scene.covered else _NO_COVER
        drawn["leavers"] = _leavers(playing)
    return drawn


def describe(event: Event, names: Sequence[str]) -> str:
    return _filled(WORDS[event["type"]], event, names)


def speak(event: Event, names: Sequence[str]) -> str:
    return _filled(SPOKEN.get(event["type"], ""), event, names)


def _filled(words: Any, event: Event, names: Sequence[str]) -> str:
    return str(words) % {"name": names[event["seat"]] if "seat" in event else ""}


_NO_NOTICE, _NO_ENDING, _NOBODY_AWAY, _NO_COVER = (
    mark_safe(f'<div id="{name}" hidden></div>') for name in ("notice", "ending", "away", "cover")
)


@cached()
def _notice(stop: Stop, is_playing: bool, is_host: bool) -> str:
    return render("games/table/notice.html", stop=stop, is_playing=is_playing, is_host=is_host)


@cached()
def _away(people: tuple[Person, ...], others_play: bool, shared: bool) -> str:
    return render("games/table/away.html", people=people, others_play=others_play, shared=shared)


@cached()
def _cover(seat: int, at_device: tuple[Person, ...]) -> str:
    [person] = [each for each in at_device if each.seat == seat]
    others = [each for each in at_device if each.seat != seat]
    return render("games/table/cover.html", person=person, others=others)


@cached()
def _leavers(people: tuple[Person, ...]) -> str:
    return render("games/table/leavers.html", people=people)


def _ending(scene: Scene[Any], outcome: Outcome) -> str:
    rows = sorted(zip(outcome.places, scene.people, strict=True), key=lambda row: row[0].place)
    winners = [person for place, person in rows if place.won]
    # On a shared device, "you" would be every child who is looking.
    i_won = scene.live and not scene.shared and any(person.seat == scene.seat for person in winners)
    # A watcher cheers for any person, and a player only for those at their own device.
    cheer = any(each.seat in scene.seats if scene.seats else each.holder != "bot" for each in winners)
    return render(
        "games/table/ending.html",
        cheer=cheer,
        void=outcome.void,
        why_void=outcome.why_void and WHY_VOID[outcome.why_void],
        rows=rows,
        winners=winners,
        i_won=i_won,
        spoken=_spoken_ending([person.name for person in winners], i_won),
    )


def _spoken_ending(winners: list[str], i_won: bool) -> str:
    if not winners:
        return gettext("The game is over. Nobody wins this time.")
    if len(winners) > 1:
        return gettext("%(names)s win together!") % {"names": get_text_list([*winners], gettext("and"))}
    return gettext("You win!") if i_won else gettext("%(name)s wins!") % {"name": winners[0]}
