"""What the last screen of a match says of the next one, to its players and to its watchers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.players import viewer_of
from games import access, lobby
from games.ladder import Rung, fitting_rung
from games.models import Match
from games.views.guards import asking, own_seats, reachable


def rematch_offer(request: HttpRequest, finished: Match) -> dict[str, Any]:
    rematch = finished.rematch
    if rematch and rematch.status == Match.Status.OPEN:
        return {
            "waiting": [seat for seat in rematch.seats.select_related("player") if not seat.player.is_bot]
        }
    if rematch is None or not rematch.started_at or own_seats(request, rematch):
        return {"waiting": []}
    may_watch = lobby.followed_by(finished) and access.may_watch(rematch, asking(request, rematch))
    return {"is_late": True, "watch_key": rematch.watch_key if may_watch else ""}


def next_opponent(request: HttpRequest, finished: Match) -> Rung | None:
    """For someone alone with a rung or in a lesson, if another rung fits them now."""
    players = [seat.player for seat in finished.seats.select_related("player")]
    met = {player.rung for player in players if player.rung}
    if [player for player in players if not player.is_bot] != [viewer_of(request)] or finished.result.void:
        return None
    rung = fitting_rung(viewer_of(request), finished.game) if met or finished.guided else None
    return rung if rung and rung.number not in met else None


@require_safe
@never_cache
@reachable("watch_key")
def follow(request: HttpRequest, match: Match) -> HttpResponse:
    """A watcher's page waits at the ending, and goes along when a rematch starts."""
    if rematch := lobby.followed_by(match):
        return HttpResponseClientRedirect(reverse("watch", args=[rematch.watch_key]))
    if request.headers.get("HX-Trigger") == "follow":
        return HttpResponse(status=204)
    return render(request, "games/table/follow.html", {"match": match})
