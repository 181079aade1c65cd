"""How children did in a term, in a fixed number of queries. A report holds nothing of any other player."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.dates import written
from accounts.models import Player
from clubs.models import Club
from clubs.parent_links import IN_THE_CLUBS_CARE
from games.labels import GAME_NAMES
from games.ladder import RUNGS, highest_beaten
from games.models import Placing, Result
from home.parents.attendance import Presence, presence_of
from home.parents.terms import Term
from leagues.models import Season
from stats.honours import Trophy, trophies_of
from stats.plain import Progress, progress_of
from stats.training.summary import Training, training_of

# So that a report fits one sheet.
MOST_MATCHES, MOST_DAYS = 5, 24


class Finish(NamedTuple):
    day: str
    game: str
    size: int
    place: int
    won: bool

    @property
    def game_name(self) -> str:
        return str(GAME_NAMES[self.game])


class Skill(NamedTuple):
    game_name: str
    level: int | None  # in the drill
    rung: int | None  # the highest that they have beaten
    rungs: int


@dataclass(frozen=True)
class Overview:
    """A row of the grid."""

    player: Player
    presence: Presence
    progress: Progress
    training: Training  # of all time, not of the term


@dataclass(frozen=True)
class Report(Overview):
    days: list[tuple[str, str]]  # each with its mark
    latest: list[Finish]
    trophies: list[Trophy]
    rungs: dict[str, int]  # of all time too

    @property
    def skills(self) -> list[Skill]:
        levels = self.training.levels
        return [
            Skill(str(name), levels.get(game), self.rungs.get(game), len(RUNGS[game]))
            for game, name in GAME_NAMES.items()
            if game in levels or game in self.rungs
        ]


def overviews_of(club: Club, players: Sequence[Player], term: Term) -> list[Overview]:
    """In the order of `players`."""
    ids = [player.pk for player in players]
    presence, progress = presence_of(club, ids, term), progress_of(ids, _results_in(club, term))
    training = training_of(_children_among(players))
    return [
        Overview(player, presence[player.pk], progress[player.pk], training.get(player.pk, Training()))
        for player in players
    ]


def reports_on(club: Club, overviews: Sequence[Overview], term: Term) -> list[Report]:
    players = [each.player for each in overviews]
    ids = [player.pk for player in players]
    day_name = cache(partial(written, style="day"))  # a class's reports repeat a few days hundreds of times
    latest = _latest(ids, _results_in(club, term), day_name)
    in_term = Q(ends_on__range=(term.first_day, term.last_day)) | Q(pk=term.season and term.season.pk)
    trophies = trophies_of(ids, Season.objects.filter(in_term, league__club=club))
    rungs = highest_beaten(_children_among(players))
    return [
        Report(
            **vars(each),
            days=[(day_name(day), mark) for day, mark in each.presence.marks.items()][-MOST_DAYS:],
            latest=latest[each.player.pk],
            trophies=trophies[each.player.pk],
            rungs=rungs.get(each.player.pk, {}),
        )
        for each in overviews
    ]


def _results_in(club: Club, term: Term) -> QuerySet[Result]:
    return club.results.filter(played_on__range=(term.first_day, term.last_day), void=False)


def _children_among(players: Sequence[Player]) -> list[int]:
    """What someone with an account of their own does outside the club is not the club's to show."""
    return [player.pk for player in players if player.kind in IN_THE_CLUBS_CARE]


def _latest(
    players: Collection[int], results: QuerySet[Result], day_name: Callable[[date], str]
) -> dict[int, list[Finish]]:
    newest_first = ["-result__played_at", "-result__order", "-result_id"]
    placings = Placing.objects.filter(player__in=players, result__in=results)
    placings = placings.annotate(age=Window(RowNumber(), partition_by=F("player"), order_by=newest_first))
    columns = ("player", "result__played_on", "result__game", "result__size", "place", "won")
    latest = defaultdict(list)
    for player, day, *finish in placings.filter(age__lte=MOST_MATCHES).order_by("age").values_list(*columns):
        latest[player].append(Finish(day_name(day), *finish))
    return latest
