"""The scoring screen: each monkey over its card, and why each card was won or paid."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.rules.dance.deck import Pose, errors, nearest_card
from games.rules.dance.scoring import Verdict, payments
from games.rules.dance.state import Coconut, Scoring
from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView
from games.tables.dance import pictures
from games.tables.dance.words import SEGMENTS
from games.tables.parts import cached, render
from games.tables.scene import Scene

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
    """What happened to one card, or to one mis-bent monkey."""

    pictures: list[str]
    lines: list[Line]
    kind: str  # won, kept or mis-bent


@dataclass(frozen=True, slots=True)
class Round:
    scoring: Scoring
    poses: tuple[Pose | None, ...]
    coconuts: tuple[Coconut, ...]
    names: tuple[str, ...]
    tolerance: int


def part(scene: Scene[DanceView]) -> str:
    view = scene.view
    if not view.scoring or view.phase == "pick":
        return _NO_SCORING
    tolerance = VARIANTS[view.variant].tolerance
    names = tuple(person.name for person in scene.people)
    return _screen(Round(view.scoring, view.poses, view.coconuts, names, tolerance))


@cached(128)
def _screen(played: Round) -> str:
    matched, score = played.scoring.matched, played.scoring.score
    cards = dict.fromkeys(card for card in matched if card is not None)
    paid, paid_for_bend = payments(score)
    # A pile has one mark, so those who paid lie apart from those who had nothing to pay with.
    piles: dict[tuple[int, bool], list[int]] = {}
    for verdict, cost in zip(score.verdicts, paid, strict=True):
        if verdict.card not in cards:
            piles.setdefault((verdict.card, cost), []).append(verdict.seat)
    strays = [(card, cost, seats) for (card, cost), seats in piles.items()]
    stories = [_card_story(played, card, paid) for card in cards]
    stories += [_mis_bent_story(played, seat, seat in paid_for_bend) for seat in score.mis_bent]
    return render("games/dance/scoring.html", stories=stories, strays=strays)


def _seconds(ms: int) -> str:
    """A photo finish needs more digits, or its margin would read as none."""
    return number_format(ms / 1000, 1 if ms >= 100 else 3)


def _card_story(played: Round, card: int, paid: list[bool]) -> Story:
    owners = [seat for seat, matched in enumerate(played.scoring.matched) if matched == card]
    timed = zip(played.scoring.score.verdicts, played.coconuts, paid, strict=True)
    here = [(verdict, coconut.after_ms, cost) for verdict, coconut, cost in timed if verdict.card == card]
    won_at = next((ms for verdict, ms, _cost in here if verdict.reason == "won"), None)
    duel_is_off = played.scoring.score.picks_a_card is not None
    lines = [
        Line(
            verdict.seat,
            played.names[verdict.seat],
            _why(verdict, ms, won_at or 0, duel_is_off),
            1 if verdict.reason == "won" else -cost,
            late=verdict.reason == "late",
        )
        for verdict, ms, cost in here
    ]
    if duel_is_off:
        lines.append(Line(owners[0], played.names[owners[0]], _("may take any card"), 1))
    elif not lines:
        why = _("same card as another") if len(owners) > 1 else _("not found")
        lines = [Line(seat, played.names[seat], why) for seat in owners]
    shown = [
        pictures.over_card(seat, pose, card, played.tolerance)
        for seat in owners
        if (pose := played.poses[seat])
    ]
    return Story(list(shown), lines, "kept" if won_at is None else "won")


def _why(verdict: Verdict, ms: int, won_at: int, duel_is_off: bool) -> str:
    if verdict.reason == "won":
        return _("first, in %(seconds)s\u00a0s") % {"seconds": _seconds(ms)}
    if verdict.reason == "late":
        return _("%(seconds)s\u00a0s too late") % {"seconds": _seconds(ms - won_at)}
    if verdict.reason == "own":
        return _("own card")
    if verdict.reason == "shared":
        return _("shared card")
    return _("no coconut counts") if duel_is_off else _("first coconut was wrong")


def _mis_bent_story(played: Round, seat: int, cost: bool) -> Story:
    pose = played.poses[seat]
    assert pose is not None
    card = nearest_card(pose, [card for card in played.scoring.grid if card is not None])
    error, segment = max(zip(errors(pose, card), range(len(pose)), strict=True))
    why = _("mis-bent, %(segment)s %(degrees)s° off") % {"segment": SEGMENTS[segment], "degrees": error}
    line = Line(seat, played.names[seat], why, -cost)
    return Story([pictures.over_card(seat, pose, card, played.tolerance)], [line], "mis-bent")
