"""Measures how a player bends and spots in Monkeys' Dance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import mean, median

from games.rules.dance.deck import CARDS, Pose, errors, look_alikes, nearest_card
from games.rules.dance.scoring import Reason, payments
from games.rules.dance.variants import VARIANTS
from games.rules.dance.view import DanceView
from stats.coach.moments import Moment

LIMBS = range(4)


@dataclass(frozen=True, slots=True)
class Bend:
    pose: Pose
    card: int  # the nearest on the table
    off: tuple[int, ...]  # for each limb, the degrees by which its worse segment was off
    tolerance: int

    @property
    def limbs_off(self) -> list[int]:
        return [limb for limb in LIMBS if self.off[limb] > self.tolerance]


@dataclass(frozen=True, slots=True)
class Try:
    """One coconut."""

    card: int
    right: bool
    took_ms: int  # since the reveal, or since the player's coconut before
    instead_of: int | None  # the look-alike that a monkey really showed
    fault: Reason | None = None  # why the rules punish it
    cost_a_card: bool = False
    # For a coconut on nobody's card: the card most like it that a monkey showed, look-alike or not.
    nearest_shown: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    move: int  # the one that led to its scoring
    bend: Bend | None
    tries: tuple[Try, ...]


@dataclass(frozen=True, slots=True)
class LimbFigures:
    limb: int
    close_enough: int
    mean_off: int


@dataclass(frozen=True, slots=True)
class Figures:
    spot_seconds: float | None  # the median, of right coconuts
    right: int
    tries: int
    well_bent: int
    bends: int
    limbs: list[LimbFigures]
    mix_ups: list[tuple[tuple[int, int], int]]  # two cards and how often, the commonest first

    @property
    def percent_right(self) -> int | None:
        return round(100 * self.right / self.tries) if self.tries else None

    @property
    def weakest(self) -> LimbFigures | None:
        return min(self.limbs, key=lambda limb: (limb.close_enough, -limb.mean_off), default=None)


def analyse(moments: Iterable[Moment[DanceView]]) -> list[Round]:
    rounds: list[Round] = []
    bent, placed = False, set()
    for moment in moments:
        if moment.move and "pose" in moment.move:
            bent = moment.present
        elif moment.move and moment.move["type"] == "place" and moment.present:
            placed.add(moment.move["card"])
        if any(event["type"] == "score" for event in moment.events):
            if bent or placed:
                rounds.append(_round(moment.number, moment.view, bent, placed))
            bent, placed = False, set()
    return rounds


def figures(rounds: Sequence[Round]) -> Figures:
    tries = [each for played in rounds for each in played.tries]
    bends = [played.bend for played in rounds if played.bend]
    times = [each.took_ms for each in tries if each.right]
    pairs = Counter(
        (min(each.card, each.instead_of), max(each.card, each.instead_of))
        for each in tries
        if each.instead_of is not None
    )
    return Figures(
        spot_seconds=round(median(times) / 1000, 1) if times else None,
        right=len(times),
        tries=len(tries),
        well_bent=sum(not bend.limbs_off for bend in bends),
        bends=len(bends),
        limbs=[_limb_figures(limb, bends) for limb in LIMBS] if bends else [],
        mix_ups=pairs.most_common(),
    )


def _limb_figures(limb: int, bends: list[Bend]) -> LimbFigures:
    close_enough = sum(limb not in bend.limbs_off for bend in bends)
    return LimbFigures(limb, close_enough, round(mean(bend.off[limb] for bend in bends)))


def _round(move: int, view: DanceView, bent: bool, placed: set[int]) -> Round:
    assert view.scoring is not None
    assert view.seat is not None
    cards = [card for card in view.scoring.grid if card is not None]
    # Whoever finds the card that a mis-bent monkey was meant to show has spotted well, if it is free.
    meant = {seat: nearest_card(pose, cards) for seat, pose in enumerate(view.poses) if pose}
    own, pose, bend = meant.pop(view.seat, None), view.poses[view.seat], None
    if bent and pose and own is not None:
        off = errors(pose, own)
        by_limb = tuple(max(off[2 * limb : 2 * limb + 2]) for limb in LIMBS)
        bend = Bend(pose, own, by_limb, VARIANTS[view.variant].tolerance)
    tries = tuple(each for each in _tries(view, own, list(meant.values())) if each.card in placed)
    return Round(view.round, move, bend, tries)


def _tries(view: DanceView, own: int | None, sought: list[int]) -> Iterator[Try]:
    assert view.scoring is not None
    score = view.scoring.score
    judged = zip(view.coconuts, score.verdicts, payments(score)[0], strict=True)
    mine = [(coconut, verdict, cost) for coconut, verdict, cost in judged if coconut.seat == view.seat]
    for index, (coconut, verdict, cost) in enumerate(mine):
        fault = verdict.reason if verdict.pays or verdict.reason in ("own", "shared") else None
        if index and coconut.card == own and not fault and VARIANTS[view.variant].mode == "duel":
            continue  # covering one's own card is no search
        found = coconut.card in sought
        alike = [] if found else [card for card in sought if card in look_alikes(coconut.card)]
        took_ms = coconut.after_ms - (mine[index - 1][0].after_ms if index else 0)
        is_stray = sought and not found and coconut.card != own
        nearest = nearest_card(CARDS[coconut.card], sought) if is_stray else None
        instead_of = alike[0] if alike else None
        yield Try(coconut.card, found and not fault, took_ms, instead_of, fault, cost, nearest)
