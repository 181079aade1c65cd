"""A club's front page: its lobby, its seasons and its latest results."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.pages import is_htmx, render_page_or_part
from accounts.players import viewer_of
from clubs.access import is_member, is_organiser
from clubs.guards import club_visible
from clubs.members import members_of
from clubs.models import Club
from games.labels import GAME_NAMES
from games.listing import listed_tables, tables_of
from games.models import Result
from leagues.models import Season
from stats.history.rows import rows_of, with_placings

LATEST_RESULTS = 5


@require_safe
@club_visible
def front(request: HttpRequest, club: Club) -> HttpResponse:
    viewer = viewer_of(request)
    context: dict[str, Any] = {"club": club, "games": GAME_NAMES}
    if is_member(club.pk, viewer):
        mine = list(tables_of(viewer).filter(club=club))
        context |= {
            "my_tables": mine,
            "tables": [match for match in listed_tables(club) if match not in mine],
        }
        context["questions"] = club.invitations.working().filter(only_for=viewer).select_related("player")
    if not is_htmx(request):
        results = Result.objects.visible_to(viewer).filter(club=club, void=False)
        latest = with_placings(results.in_order_played().reverse())[:LATEST_RESULTS]
        context["latest"] = rows_of(list(latest), viewer, None)
        context["first_steps"] = is_organiser(club.pk, viewer) and _first_steps(club)
    return render_page_or_part(request, "clubs/front.html", "tables", context)


def _first_steps(club: Club) -> dict[str, bool] | None:
    """Which are done. The list goes away with the club's first season."""
    if Season.objects.filter(league__club=club).exists():
        return None
    return {
        "players": members_of(club).count() > 1,
        "cards": club.cards.exists(),
        "room": hasattr(club, "room"),
    }
