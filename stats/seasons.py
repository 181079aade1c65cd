"""A season's leaderboard. A season is small, so its lines are counted when they are asked for."""

from collections import Counter

from django.db.models import Q

from games.models import Placing
from leagues.models import Season
from leagues.standings import results_of
from stats.models import RatingStep
from stats.rates import luck_at
from stats.scopes import LISTED_IN_CLUB, Line


def season_lines(season: Season, game: str, variant: str, bots: bool) -> list[Line]:
    """The rating is the club's, after the player's last rated match of the season."""
    results = results_of(season).filter(game=game, void=False)
    if variant:
        results = results.counted_as(variant)
    counted = results if bots else results.filter(with_bots=False)
    matches: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    luck: Counter[int] = Counter()
    # Whoever was deleted after the season's close is still entered in it, and nobody moves up.
    entered = season.entries.filter(withdrawn=False).values("player")
    listed = Q(player__kind__in=LISTED_IN_CLUB) | Q(player__in=entered)
    placings = Placing.objects.filter(listed, result__in=counted).order_by()
    for player, won, size in placings.values_list("player", "won", "result__size"):
        matches[player] += 1
        wins[player] += won
        luck[player] += luck_at(size)

    steps = RatingStep.objects.filter(result__in=results, club=season.club)
    steps = steps.order_by("result__played_at", "result__order", "result_id")
    mus = list(steps.values_list("player", "variant_mu" if variant else "mu"))
    latest, rated = dict(mus), Counter(player for player, _ in mus)
    return [
        (each, matches[each], wins[each], luck[each], latest.get(each), rated[each])
        for each in sorted(matches)
    ]
