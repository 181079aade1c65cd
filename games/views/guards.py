"""What every address of a table checks first."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.models import Player
from accounts.pages import is_htmx
from accounts.players import View, viewer_of
from clubs.members import Refused
from clubs.tablets import tablet_of
from games import access
from games.devices import device_in
from games.models import Match, Seat


def asking(request: HttpRequest, match: Match) -> Player | None:
    """The viewer, or at a shared device one of its players. Use it in place of `viewer_of` at a table."""
    return access.player_at(match, viewer_of(request), device_in(request.COOKIES))


def own_seats(request: HttpRequest, match: Match) -> list[Seat]:
    return access.seats_held(match, viewer_of(request), device_in(request.COOKIES))


def reachable(field: str) -> Callable[[View], View]:
    """Passes the view the table that the address names, if this visitor may come near it."""

    def decorator(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            given = kwargs.pop(field)
            match = access.table_at(field, given)
            if match is None:
                raise Http404
            viewer, is_former = asking(request, match), getattr(match, field) != given
            if is_former and access.seat_of(match, viewer) is None:
                return _notice(request, "games/lobby/replaced.html", 404)
            if not access.may_watch(match, viewer):
                if access.was_removed(match, viewer):
                    return _notice(request, "games/lobby/removed.html", 403)
                if request.user.is_authenticated:
                    raise PermissionDenied(_("This table is for the members of its club."))
                if is_htmx(request):
                    return HttpResponseClientRefresh()
                if field == "key" and (tablet := tablet_of(request)) and tablet.club_id == match.club_id:
                    return redirect(reverse("tablet_together", query={"table": match.key}))
                return redirect_to_login(request.path if request.method == "GET" else "/")
            if is_former and request.method != "POST":
                address = reverse("table" if field == "key" else "watch", args=[getattr(match, field)])
                return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
            try:
                return view(request, match, **kwargs)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return redirect(match if match.status == Match.Status.OPEN else "lobby")

        return guarded

    return decorator


def at_the_ending(view: View) -> View:
    """Passes the view a finished match, and this browser's seats at it."""

    @wraps(view)
    def guarded(request: HttpRequest, key: str) -> HttpResponse:
        match = access.table_at("key", key)
        if match is None or not hasattr(match, "result"):
            raise Http404
        if own := own_seats(request, match):
            return view(request, match, own)
        if is_htmx(request):  # the page says best why its seats have gone
            return HttpResponseClientRefresh()
        raise Http404

    return guarded


def _notice(request: HttpRequest, template: str, status: int) -> HttpResponse:
    """A page that is open reloads, and so shows the notice."""
    return HttpResponseClientRefresh() if is_htmx(request) else render(request, template, status=status)
