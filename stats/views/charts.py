from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.pages import render_page_or_part
from accounts.players import viewer_of
from clubs.guards import club_visible
from clubs.models import Club
from stats.boards import Board, page_of
from stats.charts.players import board_chart
from stats.charts.tables import counts_for, length_chart, most_played_variant, seat_chart
from stats.forms import VariantForm
from stats.views.boards import frame_for, opening_game


@heavy
@require_safe
def site_charts(request: HttpRequest) -> HttpResponse:
    return _render(request, None)


@heavy
@require_safe
@club_visible
def club_charts(request: HttpRequest, club: Club) -> HttpResponse:
    return _render(request, club)


def _render(request: HttpRequest, club: Club | None) -> HttpResponse:
    viewer = viewer_of(request)
    form = VariantForm(
        request.GET, lambda game: most_played_variant(club, game), **opening_game(viewer, club)
    )
    game, variant, size, bots = (form.chosen[name] for name in ("game", "variant", "size", "bots"))
    counts = [count for count in counts_for(club, game, variant, bots) if size in ("", str(count.size))]
    charts = [seat_chart(counts), length_chart(counts, game)]
    if club:
        players = page_of(Board(game, variant, club, by="rate", bots=bots), viewer)
        charts.insert(0, board_chart(players, _("The players' win rates, at all table sizes")))
    context: dict[str, Any] = {"title": _("Charts"), "form": form, "charts": charts} | frame_for(club)
    return render_page_or_part(request, "stats/charts.html", "charts", context)
