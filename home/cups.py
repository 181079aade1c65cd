"""The page for a new cup. It is here since it seeds by rating, which leagues know nothing of."""

from collections import defaultdict
from collections.abc import Collection
from statistics import fmean

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs.guards import organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import posted
from leagues.cups.form import NewCupForm
from stats.models import Tally


@organiser_required
def new_cup(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewCupForm(club, posted(request))
    if form.is_valid():
        try:
            return redirect(form.save(_ratings(club, form.game_keys)))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/cups/new.html", {"club": club, "form": form})


def _ratings(club: Club, games: Collection[str]) -> dict[int, float]:
    """Each player's mean over those of the games in which the club has rated them."""
    tallies = Tally.objects.filter(club=club, game__in=games, variant="", period="", rated_matches__gt=0)
    ratings = defaultdict(list)
    for player, mu in tallies.values_list("player", "mu"):
        ratings[player].append(mu or 0)
    return {player: fmean(each) for player, each in ratings.items()}
