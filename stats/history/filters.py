"""Narrows results. The history's form and the API ask in the same words."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Placing, Result
from leagues.models import Season
from leagues.standings import results_of

NEWEST_FIRST = ("-played_at", "-order", "-pk")

OUTCOME_NAMES = {"won": _("Won"), "lost": _("Not won"), "abandoned": _("Left early"), "void": _("Void")}
_OUTCOMES = {
    "won": Q(won=True, result__void=False),
    "lost": Q(won=False, result__void=False),
    "abandoned": Q(abandoned=True, result__void=False),
    "void": Q(result__void=True),
}
WHERE_NAMES = {"online": _("Online"), "in-person": _("In person")}


@dataclass(frozen=True)
class Filters:
    player: int | None = None
    outcome: str | None = None  # for `player`
    opponent: int | None = None
    game: str | None = None
    variant: str | None = None
    club: str | None = None
    season: Season | None = None
    since: date | None = None
    until: date | None = None
    where: str | None = None

    def narrow(self, results: QuerySet[Result]) -> QuerySet[Result]:
        plain = {
            "game": self.game,
            "variant": self.variant,
            "club__slug": self.club,
            "played_on__gte": self.since,
            "played_on__lte": self.until,
        }
        results = results.filter(**{lookup: value for lookup, value in plain.items() if value})
        if self.where:
            results = results.filter(online=self.where == "online")
        if self.player:
            own = Placing.objects.filter(_OUTCOMES.get(self.outcome or "", Q()), player=self.player)
            results = results.filter(pk__in=own.values("result"))
        if self.opponent:
            results = results.filter(pk__in=Placing.objects.filter(player=self.opponent).values("result"))
        if self.season:
            results = results.filter(pk__in=results_of(self.season).values("pk"))
        return results
