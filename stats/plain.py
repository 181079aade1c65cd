"""A player's record and progress in sentences that need no statistics. They name nobody, and never scold."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Placing, Result
from stats.rates import Rate, luck_at
from stats.ratings.skill import PROVISIONAL_BELOW

FEWEST_FOR_A_TREND, MOST_FOR_A_TREND = 8, 40  # matches
FEWEST_FOR_STEADY = 20  # matches
CLEAR_STEP = 0.15  # of the share of opponents beaten
BEYOND_LUCK = 2.5  # standard errors, which luck alone reaches for about one player in a hundred


@dataclass(frozen=True)
class Progress:
    rate: Rate  # has `matches` and `wins`
    trend: str = ""  # see `trend_of`

    @property
    def record_sentence(self) -> str:
        counts = {"wins": self.rate.wins, "matches": self.rate.matches}
        if not self.rate.matches:
            return _("No finished match yet.")
        if not self.rate.wins:
            return (
                ngettext("Played %(matches)d match.", "Played %(matches)d matches.", self.rate.matches)
                % counts
            )
        return (
            ngettext(
                "Won %(wins)d of %(matches)d match.",
                "Won %(wins)d of %(matches)d matches.",
                self.rate.matches,
            )
            % counts
        )

    @property
    def luck_sentence(self) -> str:
        """Empty unless it is true beyond reasonable doubt."""
        if self.rate.matches >= PROVISIONAL_BELOW and self.rate.low > self.rate.luck:
            return _("That is more than luck alone would bring.")
        return ""

    @property
    def trend_sentence(self) -> str:
        return {
            "": "",
            "up": _("The places have been getting better."),
            "steady": _("The places have been steady."),
            "down": _("The earlier matches went better than the latest."),
        }[self.trend]

    @property
    def sentences(self) -> list[str]:
        return [each for each in (self.record_sentence, self.luck_sentence, self.trend_sentence) if each]


def progress_of(player_ids: Collection[int], results: QuerySet[Result]) -> dict[int, Progress]:
    """For each of the players, in two queries.

    `results` are those that the reader may see and that should count, such as a club's in one term.
    """
    rows = results.filter(void=False, placings__player__in=player_ids).order_by("played_at", "order", "pk")
    rates: dict[int, Rate] = defaultdict(Rate)
    finishes = defaultdict(list)
    for result, size, player, place, won in rows.values_list(
        "pk", "size", "placings__player", "placings__place", "placings__won"
    ):
        rates[player] += Rate(1, int(won), luck_at(size))
        finishes[player].append((result, place))
    latest = {pk: finishes[pk][-MOST_FOR_A_TREND:] for pk in player_ids}
    places = places_at(result for each in latest.values() for result, _place in each)
    return {
        pk: Progress(rates[pk], trend_of([beaten(place, places[result]) for result, place in latest[pk]]))
        for pk in player_ids
    }


def places_at(result_ids: Iterable[int]) -> dict[int, list[int]]:
    places = defaultdict(list)
    placings = Placing.objects.filter(result__in=set(result_ids)).order_by()
    for result, place in placings.values_list("result", "place"):
        places[result].append(place)
    return places


def beaten(place: int, places: Sequence[int]) -> float:
    """The share of a table's opponents who finished behind. One who was level counts half."""
    if len(places) < 2:
        return 0.5
    return (sum(other > place for other in places) + (places.count(place) - 1) / 2) / (len(places) - 1)


def step_of(shares: Sequence[float]) -> float | None:
    """By how much the later half of the matches went better than the earlier. None if they are too few."""
    if len(shares) < FEWEST_FOR_A_TREND:
        return None
    half = len(shares) // 2
    return round(fmean(shares[-half:]) - fmean(shares[:half]), 9)


def trend_of(shares: Sequence[float]) -> str:
    """One of "up", "steady" and "down", or "" while the matches do not tell.

    Places swing so much by luck that most large steps mean nothing.
    """
    step = step_of(shares)
    if step is None:
        return ""
    if abs(step) < CLEAR_STEP:
        return "steady" if len(shares) >= FEWEST_FOR_STEADY else ""
    standard_error = stdev(shares) * sqrt(2 / (len(shares) // 2))
    if abs(step) < BEYOND_LUCK * standard_error:
        return ""
    return "up" if step > 0 else "down"
