from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.pages import render_page_or_part
from accounts.players import viewer_of
from games.models import Placing
from stats import periods
from stats.boards import Board, page_of, results_behind
from stats.charts import rate_chart
from stats.derived.append import is_behind
from stats.forms import BoardForm
from stats.ratings.skill import PROVISIONAL_BELOW

CHARTED_ROWS = 10
MOST_LOOKS = 8


@require_safe
def site_board(request: HttpRequest) -> HttpResponse:
    form = BoardForm(request.GET, **_last_game_of(viewer_of(request)))
    return _render(request, form, form.board(), {"title": _("Leaderboard")})


def _last_game_of(viewer: Player | None) -> dict[str, str]:
    """The game that a board opens with."""
    own = Placing.objects.filter(player=viewer).order_by("-pk")
    game = own.values_list("result__game", flat=True).first() if viewer else None
    return {"game": game} if game else {}


def _render(request: HttpRequest, form: BoardForm, board: Board, context: dict[str, Any]) -> HttpResponse:
    counting = is_behind()  # asked first, or a match that is counted just now would be missed
    shown = page_of(board, viewer_of(request), request.GET.get("page"))
    if "period" in form.fields:
        days = results_behind(board.club).order_by("played_at").values_list("played_on", flat=True)
        form.offer_periods(periods.offered(days.first()))
    charted = shown.rows[:CHARTED_ROWS]
    if shown.mine and shown.mine not in charted:
        charted.append(shown.mine)
    chart = rate_chart(
        _("Win rates"),
        [(row.name, row.rate) for row in charted],
        x_name=_("Player"),
        empty=_("After the first match, this shows who wins more often than luck would have it."),
        note=_("The true win rate is very likely within the band. More matches make it narrower."),
    )
    context |= {"form": form, "board": board, "shown": shown, "chart": chart, "counting": counting}
    context |= {"settled": PROVISIONAL_BELOW, "looks_left": _looks_left(request)}
    return render_page_or_part(request, "stats/board.html", "board", context)


def _looks_left(request: HttpRequest) -> int:
    """While results are being counted the page looks again, but a busy site must not keep it at that."""
    left = request.headers.get("X-Looks-Left", "")
    return int(left) if left in set("0123456789") else MOST_LOOKS
