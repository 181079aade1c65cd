"""Who is training: the viewer, or on a shared device the face that `?who=` names."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from accounts.players import viewer_of
from games.party import Party


def at_this_device(request: HttpRequest) -> list[Player]:
    viewer, others = viewer_of(request), Party(request).known.values()
    return list(dict.fromkeys([*([viewer] if viewer else []), *others]))


def chosen(request: HttpRequest, among: list[Player]) -> Player | None:
    """None if there is nobody, or if they have yet to choose."""
    if who := request.GET.get("who"):
        return next((player for player in among if str(player.pk) == who), None)
    return among[0] if len(among) == 1 else None


def ask_who(request: HttpRequest, among: list[Player]) -> HttpResponse:
    return render(request, "stats/training/who.html", {"faces": among})
