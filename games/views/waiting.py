"""A table's waiting room, and what can be done in it."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.forms import GuestForm
from accounts.models import Player
from accounts.pages import full_address, is_local, render_page_or_part
from accounts.players import become_guest, viewer_of
from games import access, lobby
from games.labels import LEVEL_NAMES, variant_name
from games.models import Match
from games.rules import variant_for
from games.views.guards import reachable


def waiting_room(request: HttpRequest, match: Match, guest_form: GuestForm | None = None) -> HttpResponse:
    viewer, seats = viewer_of(request), list(match.seats.select_related("player"))
    variant = variant_for(match.game, match.variant, len(seats))
    is_seated = any(seat.player == viewer for seat in seats)
    needs_name = viewer is None or (viewer.is_unnamed and not is_seated)
    awaited = lobby.awaited_at(match)[: match.size - len(seats)]
    context = {
        "match": match,
        "seats": seats,
        "awaited": awaited,
        "removals": match.removals.select_related("player").order_by("pk"),
        "free_seats": range(match.size - len(seats)),
        "is_seated": is_seated,
        "is_host": viewer is not None and viewer.pk == match.host_id,
        "is_unrated": match.rated
        and any(s.player.is_bot or s.player.kind == Player.Kind.GUEST for s in seats),
        "can_start": variant is not None,
        "becomes": variant_name(match.game, variant) if variant and variant != match.variant else None,
        "fewest": next(n for n in range(2, 9) if variant_for(match.game, match.variant, n)),
        "levels": LEVEL_NAMES,
        "guest_form": (guest_form or GuestForm().with_monkey_of(viewer)) if needs_name else None,
        "address": full_address(request, match.get_absolute_url()),
        "is_local": is_local(full_address(request, "/")),
        "code_address": full_address(request, reverse("join_by_code")),
    }
    return render_page_or_part(request, "games/lobby/waiting.html", "room", context)


@require_POST
@reachable("key")
def join(request: HttpRequest, match: Match) -> HttpResponse:
    player = viewer_of(request)
    if player is None or player.is_unnamed:
        form = GuestForm(request.POST if "name" in request.POST else None).with_monkey_of(player)
        if not form.is_valid():
            return (
                waiting_room(request, match, form) if match.status == Match.Status.OPEN else redirect(match)
            )
        if player is None and not limits.use("new guest", limits.address_of(request)):
            return limits.too_many(request)
        player = become_guest(request, form.cleaned_data["name"], form.cleaned_data["avatar"])
    lobby.join(match, player)
    return redirect(match)


@require_POST
@reachable("key")
def leave(request: HttpRequest, match: Match) -> HttpResponse:
    lobby.unseat(match, _seated(request, match).pk)
    return redirect("front")


@require_POST
@reachable("key")
def add_bot(request: HttpRequest, match: Match) -> HttpResponse:
    _check_host(request, match)
    if request.POST.get("level") not in LEVEL_NAMES:
        raise BadRequest("There is no bot of that level.")
    lobby.add_bot(match, request.POST["level"])
    return redirect(match)


@require_POST
@reachable("key")
def remove(request: HttpRequest, match: Match, player_id: int) -> HttpResponse:
    _check_host(request, match)
    lobby.remove(match, player_id)
    return redirect(match)


@require_POST
@reachable("key")
def let_back(request: HttpRequest, match: Match, player_id: int) -> HttpResponse:
    _check_host(request, match)
    lobby.let_back(match, player_id)
    messages.success(request, _("They can open the link and sit down again."))
    return redirect(match)


@require_POST
@reachable("key")
def replace_links(request: HttpRequest, match: Match) -> HttpResponse:
    _check_host(request, match)
    lobby.replace_links(match)
    if match.status == Match.Status.OPEN:  # a running table has no place for messages
        messages.success(request, _("The links and the code are new. The old ones no longer work."))
    return redirect(match)


@require_POST
@reachable("key")
def start(request: HttpRequest, match: Match) -> HttpResponse:
    _check_host(request, match)
    if match.status == Match.Status.OPEN:  # a double tap finds it running
        lobby.start(match)
    return redirect(match)


@require_POST
@reachable("key")
def rematch(request: HttpRequest, match: Match) -> HttpResponse:
    player = _seated(request, match)
    if match.status != Match.Status.FINISHED or match.is_fixture:
        return redirect(match)
    return redirect(lobby.rematch(match, player))


def _seated(request: HttpRequest, match: Match) -> Player:
    player = viewer_of(request)
    if player is None or access.seat_of(match, player) is None:
        raise PermissionDenied(_("You have no seat at this table."))
    return player


def _check_host(request: HttpRequest, match: Match) -> None:
    if _seated(request, match).pk != match.host_id:
        raise PermissionDenied(_("Only the host can do that."))
