"""Charts of a variant itself: whether a seat has an edge, and how long a match takes."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from accounts.languages import with_decimal_mark
from clubs.models import Club
from games.catalogue import CATALOGUE
from stats.charts.drawing import round_steps
from stats.charts.kinds import Chart, bar_chart, rate_chart
from stats.models import TableTally
from stats.rates import Rate, luck_at

LENGTH_UNITS = {key: game.length_unit for key, game in CATALOGUE.items()}
MOST_BARS = 10


class Count(NamedTuple):
    measure: str
    size: int
    value: int
    matches: int
    wins: int


def counts_for(club: Club | None, game: str, variant: str, bots: bool) -> list[Count]:
    tallies = TableTally.objects.filter(club=club, game=game, variant=variant)
    if not bots:
        tallies = tallies.filter(with_bots=False)
    rows = tallies.values_list("measure", "size", "value", "matches", "wins")
    return [Count._make(row) for row in rows]


def most_played_variant(club: Club | None, game: str) -> str | None:
    """Matches between people come first, since the charts open without the others."""
    rows: models.QuerySet[Any]
    people = Q(with_bots=False)
    if club:  # a typed or imported result has no seats, so the tallies of tables lack it
        rows = club.results.filter(game=game, void=False).values("variant")
        rows = rows.annotate(by_people=models.Count("pk", filter=people), played=models.Count("pk"))
    else:
        rows = TableTally.objects.filter(club=None, game=game, measure=TableTally.SEAT, value=0).values(
            "variant"
        )
        rows = rows.annotate(by_people=Sum("matches", filter=people, default=0), played=Sum("matches"))
    return next((row["variant"] for row in rows.order_by("-by_people", "-played", "variant")[:1]), None)


def seat_chart(counts: Sequence[Count]) -> Chart:
    seats: dict[tuple[int, int], Rate] = defaultdict(Rate)
    for measure, size, seat, matches, wins in counts:
        if measure == TableTally.SEAT:
            seats[size, seat] += Rate(matches, wins, matches * luck_at(size))
    return rate_chart(
        _("Win rate by seat and table size"),
        [
            (_("Seat %(seat)d of %(size)d") % {"seat": seat + 1, "size": size}, rate)
            for (size, seat), rate in sorted(seats.items())
        ],
        x_name=_("Seat"),
        empty=_(
            "Does it pay to start? This will tell, once there are matches whose order of seats is known."
        ),
        note=_("Seat 1 starts. Where the mark of luck lies within a band, no edge has been shown."),
    )


def length_chart(counts: Sequence[Count], game: str) -> Chart:
    title = _("Match length")
    empty = _("After the first online match, this shows how long the variant takes.")
    lengths: Counter[int] = Counter()
    for count in counts:
        if count.measure == TableTally.LENGTH:
            lengths[count.value] += count.matches
    if not lengths:
        return Chart(title, empty)
    edges = [int(edge) for edge in round_steps(min(lengths), max(lengths) + 1, most=MOST_BARS)]
    width = edges[1] - edges[0]
    bars = [
        (f"{low}–{low + width - 1}" if width > 1 else str(low), sum(lengths[low + n] for n in range(width)))
        for low in edges[:-1]
    ]
    matches = lengths.total()
    mean = sum(length * times for length, times in lengths.items()) / matches
    unit = str(LENGTH_UNITS[game])
    note = _("%(unit)s in a match: mean %(mean)s, median %(median)s. Matches: %(matches)d.")
    note %= {
        "unit": unit,
        "mean": with_decimal_mark(f"{mean:.1f}"),
        "median": with_decimal_mark(f"{_median(lengths):g}"),
        "matches": matches,
    }
    return bar_chart(title, bars, unit, _("Matches"), empty, note=note)


def _median(lengths: Counter[int]) -> float:
    """From the counts, so that it costs the same after a million matches."""
    values, last = sorted(lengths), lengths.total() - 1
    up_to = list(accumulate(lengths[value] for value in values))
    return (values[bisect(up_to, last // 2)] + values[bisect(up_to, (last + 1) // 2)]) / 2
