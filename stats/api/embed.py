"""A public club's standings, to be framed by its own site."""

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from leagues.display import head_to_head
from leagues.models import League, Season
from leagues.points import shown
from leagues.standings import standings
from stats.history.naming import Names


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
def embedded_standings(request: HttpRequest, pk: int = 0, league: int = 0) -> HttpResponse:
    """Of one season, or of a league's latest to have begun. The same for everyone, members too."""
    public = Season.objects.filter(league__club__is_public=True).select_related("league__club")
    # Django finds nothing for a primary key past all bounds, and fails on such a foreign key.
    seasons = list(public.filter(pk=pk) if pk else public.filter(league__in=League.objects.filter(pk=league)))
    if not seasons:
        raise Http404
    season = next((season for season in seasons if season.starts_on <= season.today), seasons[-1])
    names = Names.for_viewer(None, ())
    rows = [
        {
            "division": row.division,
            "standing": row,
            "name": names.of(row.player),
            "avatar": names.avatar_of(row.player),
            "points": shown(row.points),
            "head_to_head": head_to_head(row),
            "opponents_mean": shown(row.opponents_mean),
        }
        for row in standings(season)
    ]
    # Without the request, nothing of the visitor can reach the page.
    return HttpResponse(render_to_string("stats/api/embed.html", {"season": season, "rows": rows}))
