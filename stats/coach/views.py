"""The coach speaks to each player about their own play, and to nobody else."""

from importlib import import_module

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.models import Player
from accounts.players import player_required
from games.catalogue import CATALOGUE
from games.labels import GAME_NAMES
from stats.coach import reports
from stats.training import trainers

PAGES = {key: import_module(game.coach.page) for key, game in CATALOGUE.items() if game.coach}


@heavy
@require_safe
@player_required
def match(request: HttpRequest, player: Player, key: str) -> HttpResponse:
    seat = get_object_or_404(reports.finished_seats(player), match__key=key)
    game, (findings,) = seat.match.game, reports.findings_for([seat])
    context = {"game": game, "match": seat.match, "seat": seat.number, **PAGES[game].match_context(findings)}
    context["has_slips"] = trainers.has_slips(game, findings)
    return render(request, f"stats/coach/{game}_match.html", context)


@heavy
@require_safe
@player_required
def progress(request: HttpRequest, player: Player, game: str = "") -> HttpResponse:
    """With no game named, the one that the player finished last."""
    latest = reports.finished_seats(player).order_by("-pk").values_list("match__game", flat=True)
    game = game or latest.first() or next(iter(PAGES))
    if game not in PAGES:
        raise Http404
    seats = reports.recent_seats(player, game)
    found = PAGES[game].progress_context(reports.findings_for(seats))
    context = {"game": game, "games": {key: GAME_NAMES[key] for key in PAGES}, "seats": seats, **found}
    return render(request, f"stats/coach/{game}_progress.html", context)
