from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import viewer_of
from games.labels import GAME_NAMES
from games.ladder import RUNGS, fitting_rung, highest_beaten


@require_safe
def ladder(request: HttpRequest, game: str) -> HttpResponse:
    """Any rung can be tapped: nobody has to earn an opponent."""
    if not RUNGS.get(game):
        raise Http404
    viewer = viewer_of(request)
    context = {
        "game": game,
        "games": {key: name for key, name in GAME_NAMES.items() if RUNGS[key]},
        "rungs": RUNGS[game],
        "offered": fitting_rung(viewer, game),
        "beaten": highest_beaten([viewer.pk])[viewer.pk].get(game, 0) if viewer else 0,
    }
    return render(request, "games/ladder.html", context)
