"""The big screen in the club's room."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.pages import render_page_or_part
from clubs.guards import member_required
from clubs.models import Club
from leagues.display import by_division
from leagues.models import Round
from leagues.night import night_of
from leagues.standings import standings
from leagues.views.common import season_in


@heavy
@require_safe
@member_required
def projector(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season, only_leaders = season_in(club, pk), "leaders" in request.GET
    begun = season.rounds.filter(status=Round.Status.BEGUN).last()
    round_ = begun or season.rounds.filter(status=Round.Status.PLANNED).first()
    players = f"{season.get_absolute_url()}players/"
    context = {
        "club": club,
        "season": season,
        "divisions": by_division(standings(season), players, True, 3 if only_leaders else 0),
        "only_leaders": only_leaders,
        "round": round_,
        "night": round_ and night_of(round_, None),
    }
    return render_page_or_part(request, "leagues/projector.html", "live", context)
