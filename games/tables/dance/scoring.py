"""The scoring screen: what each player won or paid. Pictures say why, and words say it to screen readers."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from accounts.templatetags.art import sprite
from games.rules.dance.deck import Pose, errors, nearest_card
from games.rules.dance.scoring import Verdict, payments
from games.rules.dance.state import Coconut, Scoring
from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView
from games.tables.dance import pictures
from games.tables.dance.seats import named_face, pips
from games.tables.dance.words import SEGMENTS
from games.tables.parts import cached, render
from games.tables.scene import Person, Scene

_NO_SCORING = mark_safe('<div id="scoring" hidden></div>')


@dataclass(frozen=True)
class Line:
    seat: int
    name: str
    why: str
    change: int = 0  # cards won or paid
    late: bool = False


@dataclass(frozen=True)
class Story:
    """What happened to one coconut, or to one monkey."""

    pictures: list[str]
    lines: list[Line]
    kind: str  # a coconut's Reason, or gift; a monkey is matched, shared or mis-bent

    def html(self) -> str:
        """Pictures with a sign, and words for screen readers. A screen has too many for a template each."""
        lines = format_html_join(
            "",
            '<span class="visually-hidden"><bdi>{}</bdi>{} {}</span> {} ',
            [(line.name, _(":"), line.why, _signs(self.kind, line.change, line.late)) for line in self.lines],
        )
        return format_html(
            '<li class="story {}">{}{}</li>', self.kind, mark_safe("".join(self.pictures)), lines
        )


@dataclass(frozen=True, slots=True)
class Round:
    scoring: Scoring
    poses: tuple[Pose | None, ...]
    coconuts: tuple[Coconut, ...]
    names: tuple[str, ...]
    tolerance: int


@dataclass(frozen=True)
class Outcome:
    """One player's round."""

    person: Person
    change: int
    cards: int
    target: int
    coconuts: list[Story]
    monkey: Story | None

    @property
    def gained(self) -> int:
        return max(0, self.change)

    @property
    def lost(self) -> int:
        return max(0, -self.change)

    def player(self) -> str:
        return format_html("{} {}", named_face(self.person), _pips(self.cards, self.target))


def part(scene: Scene[DanceView]) -> str:
    view = scene.view
    if not view.scoring or view.phase == "pick":
        return _NO_SCORING
    tolerance = VARIANTS[view.variant].tolerance
    names = tuple(person.name for person in scene.people)
    return _screen(
        Round(view.scoring, view.poses, view.coconuts, names, tolerance), scene.people, view.target
    )


@cached(256)  # fewer, and a busy site would draw it again for each seat that goes on
def _screen(played: Round, people: tuple[Person, ...], target: int) -> str:
    score = played.scoring.score
    paid, paid_for_bend = payments(score)
    outcomes = []
    for seat, person in enumerate(people):
        timed = zip(score.verdicts, played.coconuts, paid, strict=True)
        coconuts = [
            _coconut_story(played, verdict, coconut.after_ms, cost)
            for verdict, coconut, cost in timed
            if verdict.seat == seat
        ]
        cards = score.after[seat]
        if seat == score.picks_a_card:
            line = Line(seat, person.name, _("may take any card"), 1)
            coconuts.insert(0, Story([sprite("table", "gift", "pose-card")], [line], "gift"))
            cards += 1
        monkey = _monkey_story(played, seat, seat in paid_for_bend)
        outcomes.append(Outcome(person, cards - score.before[seat], cards, target, coconuts, monkey))
    return render("games/dance/scoring.html", outcomes=outcomes)


@cached()
def _pips(cards: int, target: int) -> str:
    return render("games/dance/pips.html", cards=cards, target=target, pips=pips(cards, target))


@cached()
def _signs(kind: str, change: int, late: bool) -> str:
    return render("games/dance/signs.html", kind=kind, change=change, late=late)


def _seconds(ms: int) -> str:
    """A photo finish needs more digits, or its margin would read as none."""
    return number_format(ms / 1000, 1 if ms >= 100 else 3)


def _coconut_story(played: Round, verdict: Verdict, ms: int, cost: bool) -> Story:
    change = 1 if verdict.reason == "won" else -cost
    line = Line(
        verdict.seat, played.names[verdict.seat], _why(played, verdict, ms), change, verdict.reason == "late"
    )
    return Story([pictures.card(verdict.card)], [line], verdict.reason)


def _why(played: Round, verdict: Verdict, ms: int) -> str:
    score = played.scoring.score
    if verdict.reason == "won":
        return _("first, in %(seconds)s s") % {"seconds": _seconds(ms)}
    if verdict.reason == "late":
        timed = zip(score.verdicts, played.coconuts, strict=True)
        won_at = next(
            nut.after_ms for each, nut in timed if (each.card, each.reason) == (verdict.card, "won")
        )
        return _("%(seconds)s s too late") % {"seconds": _seconds(ms - won_at)}
    if verdict.reason == "own":
        return _("own card")
    if verdict.reason == "shared":
        return _("shared card")
    if verdict.reason == "stray":
        return _("nobody's card")
    return _("no coconut counts") if score.mis_bent else _("first coconut was wrong")


def _monkey_story(played: Round, seat: int, cost: bool) -> Story | None:
    pose, card = played.poses[seat], played.scoring.matched[seat]
    if pose is None:
        return None
    if card is None:
        card = nearest_card(pose, [card for card in played.scoring.grid if card is not None])
        error, segment = max(zip(errors(pose, card), range(len(pose)), strict=True))
        kind = "mis-bent"
        why = _("mis-bent, %(segment)s %(degrees)s° off") % {"segment": SEGMENTS[segment], "degrees": error}
    elif played.scoring.matched.count(card) > 1:
        kind, why = "shared", _("same card as another")
    else:
        kind, why = "matched", _("bent like card %(number)s") % {"number": card + 1}
    line = Line(seat, played.names[seat], why, -cost)
    return Story([pictures.over_card(seat, pose, card, played.tolerance)], [line], kind)
