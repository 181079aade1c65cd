"""The page of a table: its waiting room first, then the match."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from accounts.pages import is_htmx
from accounts.players import viewer_of, with_viewer
from games import access, lobby
from games.devices import device_in
from games.live import store
from games.models import Match, Seat
from games.rules import GAMES
from games.tables import parts_for
from games.tables.amended import note_on_result
from games.tables.scene import REACTIONS, company_of, scene_for
from games.views.afterwards import next_opponent, rematch_offer
from games.views.guards import at_the_ending, reachable
from games.views.waiting import waiting_room


@require_safe
@never_cache  # the back button must not bring back an open coconut
@reachable("key")
def table(request: HttpRequest, match: Match) -> HttpResponse:
    if match.status == Match.Status.OPEN:
        return waiting_room(request, match)
    if is_htmx(request):
        return HttpResponseClientRefresh()
    if match.status == Match.Status.CLOSED:
        return render(request, "games/lobby/closed.html", status=410)
    seats = access.seats_of(match, viewer_of(request), device_in(request.COOKIES))
    if not seats:
        return redirect("watch", match.watch_key)
    return _live_page(request, match, seats, match.key, f"/ws/tables/{match.key}/")


@require_safe
@never_cache
@reachable("watch_key")
def watch(request: HttpRequest, match: Match) -> HttpResponse:
    if match.status == Match.Status.OPEN:
        template = "games/lobby/not_yet.html"
        return HttpResponse(status=204) if is_htmx(request) else render(request, template, {"match": match})
    if is_htmx(request):
        return HttpResponseClientRefresh()
    if match.status == Match.Status.CLOSED:
        return render(request, "games/lobby/closed.html", status=410)
    latest = match
    while rematch := lobby.followed_by(latest):
        latest = rematch
    if latest != match:
        return redirect("watch", latest.watch_key)
    return _live_page(request, match, (), match.watch_key, f"/ws/watch/{match.watch_key}/")


@require_safe
@with_viewer
def after(request: HttpRequest, player: Player | None, key: str) -> HttpResponse:
    """What a player can do once the match is over."""
    return _offers(request, key)


@at_the_ending
def _offers(request: HttpRequest, match: Match, own: list[Seat]) -> HttpResponse:
    is_news = request.headers.get("HX-Trigger") == "after"
    template = "games/table/after.html" + ("#offers" if is_news else "")
    context = {"match": match, "rung": next_opponent(request, match), **rematch_offer(request, match)}
    return render(request, template, context)


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, f"games/{game}/rules.html")


def _live_page(
    request: HttpRequest, match: Match, seats: tuple[int, ...], key: str, socket: str
) -> HttpResponse:
    live = store.load([match.pk])[match.pk]
    scene = scene_for(live.rules, live.table, company_of(match), next(iter(seats), None), seats)
    context = {
        "match": match,
        "scene": scene,
        "parts": parts_for(scene),
        "result_note": note_on_result(match, scene.outcome),
        "key": key,
        "socket": socket,
        "reactions": REACTIONS,
        "wait_scale": settings.WAIT_SCALE,
    }
    return render(request, "games/table/page.html", context)
