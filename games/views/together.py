"""Play together here: each child taps a face, and then they pick a game or sit down at someone's table."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.pages import render_page_or_part
from accounts.players import View
from clubs import tablets
from clubs.members import Refused
from clubs.views.common import page_with_form, posted
from games import devices, lobby, presets, together
from games.catalogue import CATALOGUE
from games.catalogue.game import Game
from games.forms import TableForm
from games.listing import listed_tables
from games.models import Match
from games.party import Party, may_bring
from games.rules import variant_for
from games.together import Sitter
from games.views.guards import own_seats, reachable

SEATS_FOR_FRIENDS = 2  # the host can start with fewer


def with_party(view: View) -> View:
    """Passes the view who is on this device. A refusal leads back to the faces."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        party = Party(request)
        if request.COOKIES.get(tablets.COOKIE) and not party.tablet:
            return redirect("tablet")  # which says why it is not working
        devices.ensure_device(request)
        try:
            response = view(request, party, *args, **kwargs)
        except Refused as refusal:
            messages.error(request, str(refusal))
            response = redirect("together")
        return devices.keep_cookie(request, response)

    return guarded


@require_safe
@with_party
def faces(request: HttpRequest, party: Party) -> HttpResponse:
    if party.tablet:
        return redirect("tablet_together")
    context = {
        "known": party.known,
        "new": party.free_faces(),
        "ticked": request.GET.getlist("who"),
        "most": together.MOST_SEATS,
        "has_faces": bool(devices.family_of(request)),
    }
    return render(request, "games/together/faces.html", context)


@require_safe
@with_party
def games(request: HttpRequest, party: Party) -> HttpResponse:
    picked = party.picked(request.GET)
    offers = [_offer(game, len(picked)) for game in CATALOGUE.values() if game.shares_a_device]
    tables = listed_tables(party.tablet.club) if party.tablet else ()
    context = {
        "picked": picked,
        "offers": offers,
        "tables": [match for match in tables if _has_room(match, len(picked))],
    }
    return render(request, "games/together/games.html", context)


@require_POST
@with_party
def start(request: HttpRequest, party: Party, game: str) -> HttpResponse:
    """Gentle, and at once. With `invite`, the table waits for friends and bots."""
    sitters, is_waiting = list(party.picked(request.POST).values()), "invite" in request.POST
    size = _size_for(game, len(sitters), SEATS_FOR_FRIENDS if is_waiting else 0)
    if not _may_come(request, sitters):
        return limits.too_many(request)
    match = _open(request, party, sitters, {"game": game, "size": size, **_gentle(game, size)})
    if not is_waiting:
        together.start_with_bots(match)
    return redirect(match)


@page_with_form
@with_party
def rules(request: HttpRequest, party: Party, game: str) -> HttpResponse:
    """Any other table. It starts at once if the party fills it."""
    if "ask" in request.POST:  # the games' form is posted, whichever of its buttons is tapped
        query = {name: request.POST.getlist(name) for name in ("who", "helped")}
        return redirect(reverse("together_rules", args=[game], query=query))
    picked = party.picked(request.POST if request.method == "POST" else request.GET)
    sitters = list(picked.values())
    initial = {"size": _size_for(game, len(sitters)), **request.GET.dict()}
    form = TableForm(game, None, posted(request), initial=initial, sharing=len(sitters))
    if form.is_valid():
        if not _may_come(request, sitters):
            return limits.too_many(request)
        try:
            match = _open(request, party, sitters, form.options())
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if match.size == len(sitters):
                lobby.start(match)
            return redirect(match)
    context = {"form": form, "game": CATALOGUE[game], "picked": picked}
    return render_page_or_part(request, "games/together/rules.html", "rules", context)


@page_with_form
@reachable("key")
@with_party
def bring(request: HttpRequest, party: Party, match: Match) -> HttpResponse:
    """To a table that waits, be it this device's own or somebody else's."""
    if match.status != Match.Status.OPEN or not may_bring(request, match):
        return redirect(match)
    if request.method == "POST":
        try:
            picked = party.picked(request.POST).values()
            if not _may_come(request, picked):
                return limits.too_many(request)
            coming = [sitter.player for sitter in picked]
            seated = [seat.player for seat in own_seats(request, match) if seat.player not in coming]
            together.bring(match, [*seated, *coming], devices.device_in(request.COOKIES))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        return redirect(match)
    if party.tablet:
        return redirect(reverse("tablet_together", query={"table": match.key}))
    there = [seat.player for seat in match.seats.select_related("player")]
    context = {
        "match": match,
        "known": {token: player for token, player in party.known.items() if player not in there},
        "new": party.free_faces(*there),
        "most": match.size - len(there),
    }
    return render(request, "games/together/faces.html", context)


def _size_for(game: str, players: int, spare: int = 0) -> int:
    if game not in CATALOGUE or not CATALOGUE[game].shares_a_device:
        raise Http404
    sizes = together.sizes_of(game)
    if players > sizes[-1]:
        message = _("%(game)s is for %(most)d players at most.")
        raise Refused(message % {"game": CATALOGUE[game].name, "most": sizes[-1]})
    return max(sizes[0], min(sizes[-1], players + spare))


def _gentle(game: str, size: int) -> dict[str, Any]:
    return presets.little_ones(game, str(variant_for(game, CATALOGUE[game].usual_variant, size)))


def _offer(game: Game, players: int) -> dict[str, Any]:
    most = together.sizes_of(game.key)[-1]
    size = _size_for(game.key, min(players, most))
    gentle = _gentle(game.key, size)
    minutes = presets.minutes_for(game.key, gentle["variant"], size, gentle["options"], shared=players > 1)
    return {"game": game, "most": most, "length": presets.about(minutes)}


def _has_room(match: Match, players: int) -> bool:
    return match.status == Match.Status.OPEN and len(match.seats.all()) + players <= match.size


def _may_come(request: HttpRequest, sitters: Iterable[Sitter]) -> bool:
    """Each new face counts as a new guest."""
    address = limits.address_of(request)
    return all(limits.use("new guest", address) for sitter in sitters if sitter.player.pk is None)


def _open(request: HttpRequest, party: Party, sitters: list[Sitter], fields: dict[str, Any]) -> Match:
    club = party.tablet.club if party.tablet else None
    return together.open_for(sitters, devices.device_in(request.COOKIES), **fields | {"club": club})
