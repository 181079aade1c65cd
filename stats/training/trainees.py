"""Who is training: the viewer, or on a shared device the face that `?who=` names."""

from collections.abc import Sequence
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from accounts.players import View, viewer_of
from clubs import tablets
from clubs.access import clubs_of
from clubs.models import Club
from games.party import Party


def at_this_device(request: HttpRequest) -> list[Player]:
    if "_at_this_device" not in vars(request):
        viewer, others = viewer_of(request), Party(request).known.values()
        vars(request)["_at_this_device"] = list(dict.fromkeys([*([viewer] if viewer else []), *others]))
    return list(vars(request)["_at_this_device"])


def chosen(request: HttpRequest, among: Sequence[Player]) -> Player | None:
    if who := request.GET.get("who"):
        return next((player for player in among if str(player.pk) == who), None)
    return among[0] if len(among) == 1 else None


def ask_who(request: HttpRequest, among: Sequence[Player]) -> HttpResponse:
    if request.method == "POST":  # whoever opened the page has gone since
        return HttpResponseClientRefresh()
    return render(request, "stats/training/who.html", {"faces": among}) if among else redirect("tablet")


def with_trainee(view: View) -> View:
    """Passes the view who is training, or None for a visitor who is nobody yet. A club's tablet has none."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        faces = at_this_device(request)
        player = chosen(request, faces)
        has_gone = request.method == "POST" and "who" in request.GET
        if not player and (faces or has_gone or request.COOKIES.get(tablets.COOKIE)):
            return ask_who(request, faces)
        return view(request, player, **kwargs)

    return guarded


def clubs_with_a_board(request: HttpRequest, player: Player | None) -> QuerySet[Club]:
    """A child who has only checked in may see the board of this tablet's club, and no other."""
    clubs = clubs_of(player).order_by("pk")
    if player == viewer_of(request):
        return clubs
    tablet = tablets.tablet_of(request)
    return clubs.filter(pk=tablet.club_id) if tablet else clubs.none()


def query_for(player: Player | None) -> str:
    """For links, so that a page stays with its child whoever else comes to the device."""
    return f"?who={player.pk}" if player else ""
