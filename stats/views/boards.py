from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.models import Player
from accounts.pages import render_page_or_part
from accounts.players import viewer_of
from clubs.guards import club_visible
from clubs.models import Club
from games.models import Placing, Result
from leagues.models import Season
from stats import periods
from stats.boards import Board, first_year, page_of
from stats.charts.players import board_chart
from stats.charts.race import race_charts
from stats.derived.append import is_behind
from stats.forms import BoardForm, SeasonForm
from stats.ratings.skill import PROVISIONAL_BELOW
from stats.scopes import admit

MOST_LOOKS = 8


@heavy
@require_safe
def site_board(request: HttpRequest) -> HttpResponse:
    return _period_board(request, None)


@heavy
@require_safe
@club_visible
def club_board(request: HttpRequest, club: Club) -> HttpResponse:
    return _period_board(request, club)


@heavy
@require_safe
@club_visible
def season_board(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = get_object_or_404(Season.objects.select_related("league__club"), pk=pk, league__club=club)
    form, viewer = SeasonForm(request.GET, season), viewer_of(request)
    context = {"title": str(season), "races": race_charts(season, viewer, admit(club, viewer))}
    return _render(request, form, form.board(club=club, season=season), context)


def frame_for(club: Club | None) -> dict[str, Any]:
    return {"club": club, "frame": "stats/club_base.html" if club else "stats/base.html"}


def opening_game(viewer: Player | None, club: Club | None) -> dict[str, str]:
    """A form's default: the game that the club, or else the viewer, played last."""
    game = None
    if club:
        game = (
            Result.objects.filter(club=club, void=False)
            .order_by("-pk")
            .values_list("game", flat=True)
            .first()
        )
    elif viewer:
        game = (
            Placing.objects.filter(player=viewer, result__void=False)
            .order_by("-pk")
            .values_list("result__game", flat=True)
            .first()
        )
    return {"game": game} if game else {}


def _period_board(request: HttpRequest, club: Club | None) -> HttpResponse:
    form = BoardForm(request.GET, **opening_game(viewer_of(request), club))
    form.offer_periods(periods.offered(first_year(club, form.game_key)))
    return _render(request, form, form.board(club=club), {"title": _("Leaderboard")})


def _render(request: HttpRequest, form: BoardForm, board: Board, context: dict[str, Any]) -> HttpResponse:
    looks_left = _looks_left(request) if is_behind() else 0  # asked first, or a match could slip between
    shown = page_of(board, viewer_of(request), request.GET.get("page"))
    context |= frame_for(board.club) | {
        "form": form,
        "board": board,
        "shown": shown,
        "chart": board_chart(shown, _("Win rates")),
        "settled": PROVISIONAL_BELOW,
        "looks_left": looks_left,
    }
    return render_page_or_part(request, "stats/board.html", "board", context)


def _looks_left(request: HttpRequest) -> int:
    """While results are being counted the page looks again, but a busy site must not keep it at that."""
    left = request.headers.get("X-Looks-Left", "")
    return int(left) if left in set("0123456789") else MOST_LOOKS
