"""A cup's page, which stands in the place of a season's."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from accounts.pages import render_page_or_part
from leagues.cups.bracket import bracket_of
from leagues.models import Round, Season
from leagues.standings import standings
from leagues.views.common import is_member

PODIUM = 3


def cup_page(request: HttpRequest, season: Season) -> HttpResponse:
    bracket, rounds = bracket_of(season), list(season.rounds.all())
    rows = standings(season) if bracket.is_finished else []
    ahead = [each for each in rounds if each.status != Round.Status.CLOSED]
    context = {
        "club": season.club,
        "season": season,
        "bracket": bracket,
        "podium": [row for row in rows if row.rank and row.rank <= PODIUM],
        "rounds": rounds,
        "next_round": ahead[0] if ahead else None,
        "has_begun": any(each.status != Round.Status.PLANNED for each in rounds),
        "ends_at": rounds[-1].starts_at + timedelta(minutes=season.match_minutes) if rounds else None,
        "with_links": is_member(request),
    }
    return render_page_or_part(request, "leagues/cups/page.html", "live", context)
