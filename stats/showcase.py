"""What a player's page begins with: the things that a child cares about."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import F

from accounts.models import Player
from games.labels import GAME_NAMES
from games.ladder import RUNGS, Rung, highest_beaten
from games.models import Placing
from leagues.models import Season
from stats.badges import Badge
from stats.history.naming import Names
from stats.honours import Trophy, seasons_visible_to, trophies_of
from stats.plain import MOST_FOR_A_TREND, Progress, beaten, places_at, trend_of
from stats.players import Outing, Record, results_of

ON_THE_SHELF, LAST_MATCHES = 6, 3


class Shelf(NamedTuple):
    trophies: Sequence[Trophy]
    badges: Sequence[Badge]
    more_trophies: Sequence[Trophy]
    more_badges: Sequence[Badge]


class Climb(NamedTuple):
    """How far a player has come in one game."""

    game: str
    game_name: str
    rungs: Sequence[Rung]
    beaten: Rung | None
    next: Rung | None
    level: int  # in training


class LastMatch(NamedTuple):
    outing: Outing
    game_name: str
    day: date
    others: list[tuple[str, str]]  # name and face


def shelf_of(player: Player, viewer: Player | None, badges: Sequence[Badge]) -> Shelf:
    """In sight are the best trophies, then earned badges and one that is still to come."""
    seasons = Season.objects.all() if player == viewer else seasons_visible_to(viewer)
    trophies = trophies_of([player.pk], seasons)[player.pk]
    room = min(max(ON_THE_SHELF - len(trophies), 0), sum(badge.earned for badge in badges) + 1)
    return Shelf(trophies[:ON_THE_SHELF], badges[:room], trophies[ON_THE_SHELF:], badges[room:])


def climbs_of(player: Player, viewer: Player | None, levels: Mapping[str, int]) -> list[Climb]:
    visible = None if player == viewer else results_of(player, viewer, bots=True)
    highest = highest_beaten([player.pk], visible)[player.pk]
    climbs = []
    for game, rungs in RUNGS.items():
        if rungs:
            number = highest.get(game, 0)
            steps = [None, *rungs, None]
            climbs.append(
                Climb(
                    game, str(GAME_NAMES[game]), rungs, steps[number], steps[number + 1], levels.get(game, 0)
                )
            )
    return climbs


def progress_in(record: Record) -> Progress:
    latest = record.outings[-MOST_FOR_A_TREND:]
    places = places_at(outing.result_id for outing in latest)
    return Progress(record.overall, trend_of([beaten(each.place, places[each.result_id]) for each in latest]))


def last_matches(player: Player, record: Record, viewer: Player | None) -> list[LastMatch]:
    """The newest first."""
    latest = record.outings[-LAST_MATCHES:][::-1]
    placings = Placing.objects.filter(result__in=[outing.result_id for outing in latest])
    placings = placings.select_related("player").annotate(day=F("result__played_on"))
    names = Names.for_viewer(viewer, (placing.player for placing in placings))
    days, others = {}, defaultdict(list)
    for placing in placings:
        days[placing.result_id] = placing.day
        if placing.player != player:
            others[placing.result_id].append((names.of(placing.player), names.avatar_of(placing.player)))
    return [
        LastMatch(each, str(GAME_NAMES[each.game]), days[each.result_id], others[each.result_id])
        for each in latest
    ]
