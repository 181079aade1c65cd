"""Judges each guess in Coco Crazy by what the player could have known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from games.bots.clues import NO_CLUES, Clues, carried, learn, odds, slot, winnable
from games.rules.base import Event
from games.rules.coco.state import COLOURS
from games.rules.coco.view import CocoView
from stats.coach.moments import Moment

# sure: it had to be right. gamble: nobody could have known. peek: it could win nothing, and nothing sure
# was passed up. slip: it had to be wrong, or it missed while a sure guess was there to be had.
Verdict = Literal["sure", "gamble", "peek", "slip"]

# The fewest swaps of each band.
SWAP_BANDS = (0, 1, 3, 6)


@dataclass(frozen=True, slots=True)
class Shuffle:
    number: int
    event: Event  # a swap or a turn


@dataclass(frozen=True, slots=True)
class Sighting:
    number: int
    slot: int
    hour: int = 0


@dataclass(frozen=True, slots=True)
class Known:
    """The coconut that a sure guess remembered, or that a slip lost."""

    hour: int
    colour: int
    seen_at: int | None = None  # the move that last showed it; None if it followed from other clues
    swaps_since: int | None = None
    lost_at: Shuffle | None = None
    # For a slip, so that training can replay it: where it was last seen, and the swaps and turns since.
    seen_hour: int | None = field(default=None, compare=False)
    moves_since: tuple[Event, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Guess:
    number: int
    hours: tuple[int, ...]
    hour: int
    colour: int
    took: bool
    verdict: Verdict
    chance: Fraction  # of taking a monkey
    best_chance: Fraction
    known: Known | None


@dataclass(frozen=True, slots=True)
class Recall:
    """Of the guesses that memory could decide, how many it did."""

    remembered: int
    out_of: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.remembered / self.out_of) if self.out_of else None


def analyse(moments: Iterable[Moment[CocoView]]) -> list[Guess]:
    clues, guesses = NO_CLUES, []
    sightings: list[Sighting | None] = [None] * len(COLOURS)
    shuffles: list[Shuffle] = []
    rest = iter(moments)
    before = next(rest).view
    for moment in rest:
        view = moment.view if moment.present else replace(moment.view, shown=())
        for event in moment.events:
            if event["type"] in ("swap", "turn"):
                sightings = carried(sightings, event)
                shuffles.append(Shuffle(moment.number, event))
            elif event["type"] == "guess":
                if moment.move and moment.present:
                    guesses.append(_judge(moment.number, event, before, clues, sightings, shuffles))
                if event["took"]:
                    hour = event["hour"]
                    sightings[slot(hour)] = Sighting(moment.number, slot(hour), hour)
        for inside in view.shown:
            if inside not in before.shown:
                sightings[slot(inside.hour)] = Sighting(moment.number, slot(inside.hour), inside.hour)
        clues, before = learn(clues, view, moment.events), view
    return guesses


def recall(guesses: Iterable[Guess]) -> Recall:
    """The memory score. Gambles are luck, so they count neither way."""
    verdicts = [guess.verdict for guess in guesses]
    return Recall(verdicts.count("sure"), verdicts.count("sure") + verdicts.count("slip"))


def recall_by_swaps(guesses: Iterable[Guess]) -> dict[int, Recall]:
    """The memory score for each of `SWAP_BANDS`, by the swaps since the coconut was last seen."""
    bands: dict[int, list[Guess]] = {fewest: [] for fewest in SWAP_BANDS}
    for guess in guesses:
        if guess.known and (swaps := guess.known.swaps_since) is not None:
            bands[max(fewest for fewest in SWAP_BANDS if fewest <= swaps)].append(guess)
    return {fewest: recall(band) for fewest, band in bands.items()}


def _judge(
    number: int,
    event: Event,
    view: CocoView,
    clues: Clues,
    sightings: Sequence[Sighting | None],
    shuffles: Sequence[Shuffle],
) -> Guess:
    picked, named, wanted, ways = slot(event["hour"]), event["colour"], winnable(view), odds(clues)
    total = sum(ways[0])
    chance = Fraction(ways[picked][named] if named in wanted else 0, total)
    best = Fraction(max((space[colour] for space in ways for colour in wanted), default=0), total)

    verdict: Verdict = "gamble" if named in wanted else "peek"
    if chance == 1:
        verdict = "sure"
    elif (named in wanted and chance == 0) or (best == 1 and not event["took"]):
        verdict = "slip"

    known = None
    certain = {place: space.index(total) for place, space in enumerate(ways) if total in space}
    place = _coconut_in_question(certain, picked, named, wanted, sightings)
    if verdict in ("sure", "slip") and place is not None:
        known = Known(view.hours[place], certain[place])
        if sighting := sightings[place]:
            since = [shuffle for shuffle in shuffles if shuffle.number > sighting.number]
            swaps = sum(shuffle.event["type"] == "swap" for shuffle in since)
            known = replace(known, seen_at=sighting.number, swaps_since=swaps)
            if verdict == "slip":
                lost_at, moves = _lost_at(sighting.slot, since, picked), tuple(each.event for each in since)
                known = replace(known, lost_at=lost_at, seen_hour=sighting.hour, moves_since=moves)
    return Guess(number, view.hours, event["hour"], named, event["took"], verdict, chance, best, known)


def _coconut_in_question(
    certain: dict[int, int], picked: int, named: int, wanted: list[int], sightings: Sequence[Sighting | None]
) -> int | None:
    """That of the colour named; or else the one picked; or else the useful one that was seen last."""
    useful = [place for place, colour in certain.items() if colour in wanted]
    for place in useful:
        if certain[place] == named:
            return place
    if picked in certain and (named in wanted or picked in useful):
        return picked
    return max(useful, key=lambda place: getattr(sightings[place], "number", -1), default=None)


def _lost_at(start: int, since: Sequence[Shuffle], picked: int) -> Shuffle | None:
    """The swap that, if missed, leads to the coconut picked; or else the first move that carried it away."""
    path = _path(start, since)
    moved = [shuffle for index, shuffle in enumerate(since) if path[index] != path[index + 1]]
    for missed in reversed(moved):
        if (
            missed.event["type"] == "swap"
            and _path(start, [s for s in since if s is not missed])[-1] == picked
        ):
            return missed
    return moved[0] if moved else None


def _path(start: int, shuffles: Iterable[Shuffle]) -> list[int]:
    path = [start]
    for shuffle in shuffles:
        path.append(carried(range(len(COLOURS)), shuffle.event).index(path[-1]))
    return path
