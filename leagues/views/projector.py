"""The big screen in the club's room."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.pages import render_page_or_part
from clubs.guards import in_club_language, member_required
from clubs.models import Club
from leagues.show import show_of
from leagues.views.common import season_in


@heavy
@require_safe
@member_required
@in_club_language
def projector(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season, only_leaders = season_in(club, pk), "leaders" in request.GET
    show = show_of(season, only_leaders)
    context = {"club": club, "season": season, "only_leaders": only_leaders, "show": show}
    return render_page_or_part(request, "leagues/projector.html", "live", context | {"now": timezone.now()})
