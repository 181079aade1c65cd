"""A club's records, and the awards of a year. Most awards need no wins, so that anyone can earn one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from stats.fame.deeds import Deeds
from stats.rates import percent

LEAST_STEP = 0.05  # a smaller rise is no improvement worth a prize


@dataclass(frozen=True)
class Prize:
    icon: str
    name: str | Promise
    merit: Callable[[Deeds], float]
    least: float
    reason: Promise | None = None  # with the merit as its count

    def why(self, winners: Sequence[Deeds]) -> str:
        if self.reason:
            return str(self.reason % {"count": self.merit(winners[0])})
        if len(winners) > 1:
            return _("Finished ahead of more opponents than at first.")
        early, step = winners[0].early_share, winners[0].step
        return _("Finished ahead of %(early)s of opponents at first, and of %(late)s later.") % {
            "early": percent(early),
            "late": percent(early + step),
        }


class Award(NamedTuple):
    icon: str
    name: str
    reason: str
    winners: list[int]


MOST_IMPROVED = Prize("chart", gettext_lazy("Most improved"), lambda deeds: deeds.step, LEAST_STEP)
MOST_EVENINGS = Prize(
    "calendar",
    gettext_lazy("Most evenings"),
    lambda deeds: deeds.evenings,
    2,
    ngettext_lazy("Played on %(count)d evening.", "Played on %(count)d evenings.", "count"),
)
MOST_MATCHES = Prize(
    "play",
    gettext_lazy("Most matches"),
    lambda deeds: deeds.matches,
    2,
    ngettext_lazy("Played %(count)d match.", "Played %(count)d matches.", "count"),
)
MOST_OPPONENTS = Prize(
    "people",
    gettext_lazy("Everybody's friend"),
    lambda deeds: deeds.opponents,
    2,
    ngettext_lazy("Played with %(count)d other player.", "Played with %(count)d different players.", "count"),
)
COMEBACK = Prize(
    "again",
    gettext_lazy("Never gives up"),
    lambda deeds: deeds.comeback,
    3,
    ngettext_lazy(
        "Kept going for %(count)d match, and then won.",
        "Kept going for %(count)d matches, and then won.",
        "count",
    ),
)
MOST_VARIANTS = Prize(
    "eye",
    gettext_lazy("Most curious"),
    lambda deeds: deeds.variants,
    3,
    ngettext_lazy("Tried %(count)d variant.", "Tried %(count)d variants.", "count"),
)
NEWCOMER = Prize(
    "hand",
    gettext_lazy("Keenest newcomer"),
    lambda deeds: deeds.matches if deeds.is_new else 0,
    2,
    ngettext_lazy("Played %(count)d match.", "Played %(count)d matches.", "count"),
)
MOST_WINS = Prize(
    "trophy",
    gettext_lazy("Most wins"),
    lambda deeds: deeds.wins,
    1,
    ngettext_lazy("Won %(count)d match.", "Won %(count)d matches.", "count"),
)
STREAK = Prize(
    "drum",
    gettext_lazy("Longest run of wins"),
    lambda deeds: deeds.streak,
    2,
    ngettext_lazy("Won %(count)d match in a row.", "Won %(count)d matches in a row.", "count"),
)
BEST_DAY = Prize(
    "star",
    gettext_lazy("Best day"),
    lambda deeds: deeds.best_day,
    2,
    ngettext_lazy("Won %(count)d match in one day.", "Won %(count)d matches in one day.", "count"),
)

RECORDS = [MOST_WINS, STREAK, BEST_DAY, MOST_MATCHES, MOST_EVENINGS, MOST_OPPONENTS]
OF_A_YEAR = [
    MOST_IMPROVED,
    MOST_EVENINGS,
    COMEBACK,
    MOST_OPPONENTS,
    MOST_VARIANTS,
    NEWCOMER,
    MOST_WINS,
    STREAK,
]


def awards(prizes: Sequence[Prize], deeds: Mapping[int, Deeds]) -> list[Award]:
    """Those who are level share a prize. One that would go to everybody, or to nobody, is left out."""
    given = []
    for prize in prizes:
        best = max(map(prize.merit, deeds.values()), default=0)
        winners = [pk for pk, theirs in deeds.items() if prize.merit(theirs) == best]
        if best >= prize.least and len(winners) < len(deeds):
            given.append(
                Award(prize.icon, str(prize.name), prize.why([deeds[pk] for pk in winners]), winners)
            )
    return given
