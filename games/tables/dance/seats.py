"""Each seat's monkey, name and cards, and the dance at the end."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import mark_safe

from accounts.templatetags.art import icon
from games.rules.dance.deck import CARDS, REST, Pose
from games.rules.dance.view import SECRET_PHASES, DanceView
from games.rules.table import Outcome
from games.tables.dance import pictures
from games.tables.dance.board import side_of
from games.tables.dance.call import sought_by
from games.tables.parts import cached, render
from games.tables.scene import Person, Scene

# The cards that the losers dance, in this order.
FINALE_STEPS = (12, 7, 4, 18, 22, 10, 14, 20)

_NO_FINALE = mark_safe('<div id="finale" hidden></div>')


@dataclass(frozen=True, slots=True)
class Seating:
    """How one page is laid out, all through a match."""

    people: list[Person]  # this page's own first, which on a shared device gives them opposite edges
    players: list[Person]  # who bends and drops coconuts on this page
    shared: bool
    has_guide: bool
    side: int


def seating(scene: Scene[DanceView]) -> Seating:
    players = [scene.people[seat] for seat in scene.seats]
    return Seating(
        people=players + [person for person in scene.people if person not in players],
        players=players,
        shared=scene.live and scene.shared,
        has_guide=scene.company.guided or any(person.helped for person in players),
        side=side_of(scene.view),
    )


def parts(scene: Scene[DanceView]) -> dict[str, str]:
    view = scene.view
    secret = view.phase in SECRET_PHASES
    # A player's own monkey hides too, since the others may sit next to this screen.
    poses = None if secret and scene.live else view.poses
    statuses = tuple([_status(view, person.seat) for person in scene.people])
    drawn = {
        "draft": _draft(view.poses[scene.seat] if secret and scene.seat is not None else None),
        "finale": _finale(scene.outcome, tuple(scene.people))
        if scene.outcome and not scene.outcome.void
        else _NO_FINALE,
        **_seats(scene.people, poses, view.hands, view.target, view.bender, statuses),
    }
    for seat in scene.seats if scene.shared else ():
        asked = scene.can_act and view.asked[seat] == "search" and scene.people[seat].holder == "person"
        coconuts = view.coconuts_left[seat] if asked or secret else 0
        drawn[f"basket-{seat}"] = _basket(scene.people[seat], asked, coconuts, sought_by(view, seat))
    return drawn


def pips(cards: int, target: int) -> list[bool]:
    return [pip < cards for pip in range(max(cards, target))]


def _status(view: DanceView, seat: int) -> str:
    if seat in view.waiting_for:
        return "bending" if view.phase == "bend" and view.asked[seat] else ""
    if view.phase in SECRET_PHASES and view.bender in (None, seat):
        return "singing"
    if view.phase == "score":
        return "next"
    return "done" if view.phase == "search" and seat != view.bender else ""


@cached(64)
def _seats(
    people: tuple[Person, ...],
    poses: tuple[Pose | None, ...] | None,
    hands: tuple[tuple[int, ...], ...],
    target: int,
    bender: int | None,
    statuses: tuple[str, ...],
) -> dict[str, str]:
    """The same for all who look at a table, so it is put together once for a move."""
    drawn = {}
    for seat, (person, status) in enumerate(zip(people, statuses, strict=True)):
        if bender not in (None, seat):
            drawn[f"figure-{seat}"] = _searcher(seat)
        elif pose := poses and poses[seat]:
            drawn[f"figure-{seat}"] = _shown(seat, pose)
        else:
            drawn[f"figure-{seat}"] = _hidden(seat, status == "singing")
        drawn[f"who-{seat}"] = _who(person)
        drawn[f"tally-{seat}"] = _tally(seat, len(hands[seat]), target, status)
    return drawn


@lru_cache(maxsize=256)
def _draft(pose: Pose | None) -> str:
    return mark_safe(f'<div id="draft" data-draft="{" ".join(map(str, pose or REST))}" hidden></div>')


@lru_cache(maxsize=1024)  # these three have no words
def _shown(seat: int, pose: Pose) -> str:
    return mark_safe(f'<div id="figure-{seat}" class="figure is-shown">{pictures.toy(seat, pose)}</div>')


@lru_cache(maxsize=64)
def _hidden(seat: int, singing: bool) -> str:
    look = "is-singing" if singing else "is-hiding"
    return mark_safe(f'<div id="figure-{seat}" class="figure {look}">{pictures.hiding(seat, singing)}</div>')


@lru_cache(maxsize=64)
def _searcher(seat: int) -> str:
    return mark_safe(f'<div id="figure-{seat}" class="figure is-searcher">{icon("eye")}</div>')


@cached(2048)
def _basket(person: Person, asked: bool, coconuts: int, sought: tuple[int, Pose] | None) -> str:
    return render(
        "games/dance/basket.html", person=person, asked=asked, coconuts=range(coconuts), sought=sought
    )


@cached(4096)
def named_face(person: Person) -> str:
    return format_html("{} <bdi>{}</bdi>", render("games/table/face.html", person=person), person.name)


@cached(4096)
def _who(person: Person) -> str:
    return format_html('<div id="who-{}" class="who">{}</div>', person.seat, named_face(person))


@cached()
def _tally(seat: int, cards: int, target: int, status: str) -> str:
    return render(
        "games/dance/tally.html",
        seat=seat,
        cards=cards,
        target=target,
        pips=pips(cards, target),
        status=status,
    )


@cached(64)
def _finale(outcome: Outcome, people: tuple[Person, ...]) -> str:
    return render(
        "games/dance/finale.html",
        winners=[people[seat] for seat, place in enumerate(outcome.places) if place.won],
        dancers=[seat for seat, place in enumerate(outcome.places) if not place.won],
        steps=[CARDS[card] for card in FINALE_STEPS],
    )
