"""Results as a viewer is shown them, each place with its points and its change of rating."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Player
from games.labels import GAME_NAMES
from games.models import Placing, Result
from leagues.models import Entry, Fixture, Season
from leagues.points import PointsRule, shown
from leagues.standings import seasons_counting
from stats.history.naming import Names
from stats.ratings.changes import RatingChange, rating_changes


class Points(NamedTuple):
    season: Season | None  # None: outside any league, by the default rule
    value: Fraction | None  # None at a final, which gives places instead

    @property
    def text(self) -> str:
        return "" if self.value is None else shown(self.value)


@dataclass
class Line:
    """One player's part in a result."""

    placing: Placing
    name: str
    avatar: str
    points: list[Points]
    rating: RatingChange


@dataclass
class Row:
    result: Result
    seasons: list[Season]
    lines: list[Line]
    own: Line | None  # that of the player whose history this is

    # Not `get_game_display`, which translates every choice each time that it is asked for one.
    @property
    def game(self) -> str:
        return str(GAME_NAMES[self.result.game])

    @property
    def variant(self) -> str:
        return self.result.get_variant_display()

    @property
    def others(self) -> list[Line]:
        return [line for line in self.lines if line is not self.own]


def with_placings(results: QuerySet[Result]) -> QuerySet[Result]:
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    return results.select_related("club").prefetch_related(placings)


def rows_of(results: Sequence[Result], viewer: Player | None, subject: Player | None) -> list[Row]:
    """The results come from `with_placings`. The number of queries does not depend on theirs."""
    placings = [placing for result in results for placing in result.placings.all()]
    names = Names.for_viewer(viewer, (placing.player for placing in placings))
    ratings, scorer = rating_changes(placings), _Scorer(results)
    rows = []
    for result in results:
        lines = [
            Line(p, names.of(p.player), names.avatar_of(p.player), scorer.points(result, p), ratings[p.pk])
            for p in result.placings.all()
        ]
        own = next((line for line in lines if line.placing.player == subject), None)
        rows.append(Row(result, scorer.seasons[result.pk], lines, own))
    return rows


class _Scorer:
    def __init__(self, results: Sequence[Result]) -> None:
        self.seasons = seasons_counting(results)
        seasons = {season for counting in self.seasons.values() for season in counting}
        self._entered = set(Entry.objects.filter(season__in=seasons).values_list("season", "player"))
        finals = Fixture.objects.filter(round__season__in=seasons, round__is_final=True)
        self._finals = set(finals.values_list("round__season", Coalesce("result", "match__result")))

    def points(self, result: Result, placing: Placing) -> list[Points]:
        if result.void:
            return []
        finish = (placing.place, [other.place for other in result.placings.all()], placing.won)
        in_seasons = [
            Points(
                season, None if (season.pk, result.pk) in self._finals else season.points_rule.points(*finish)
            )
            for season in self.seasons[result.pk]
            if (season.pk, placing.player_id) in self._entered
        ]
        return in_seasons or [Points(None, PointsRule().points(*finish))]
