"""What can be done in a table's waiting room."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.faces import FACE_NAMES
from accounts.models import Player
from accounts.players import become_guest, viewer_of
from games import access, lobby
from games.devices import device_in
from games.faces import free_monkey, monkeys_of
from games.labels import LEVEL_NAMES
from games.ladder import rung_at
from games.models import Match
from games.views.afterwards import rematch_offer
from games.views.guards import asking, own_seats, reachable
from games.views.waiting_room import SitDownForm, seats_before, waiting_room


@require_POST
@reachable("key")
def join(request: HttpRequest, match: Match) -> HttpResponse:
    if own_seats(request, match):  # a double tap
        return redirect(match)
    if match.status == Match.Status.OPEN and (before := seats_before(request, match)):
        return _play_again(request, before[0].match)
    player = asking(request, match)
    if player is None or player.is_unnamed:
        has_chosen = "name" in request.POST or "avatar" in request.POST
        form = SitDownForm(request.POST if has_chosen else None).with_monkey_of(player)
        if not form.is_valid():
            return (
                waiting_room(request, match, form) if match.status == Match.Status.OPEN else redirect(match)
            )
        if player is None and not limits.use("new guest", limits.address_of(request)):
            return limits.too_many(request)
        name, monkey = form.cleaned_data["name"], form.cleaned_data["avatar"]
        if not name:  # it names them, and someone may have tapped the same face a moment earlier
            others = [seat.player for seat in match.seats.select_related("player")] + lobby.awaited_at(match)
            monkey = free_monkey(monkey, monkeys_of(others).values())
        player = become_guest(request, name or FACE_NAMES[monkey], monkey)
    lobby.join(match, player)
    return redirect(match)


@require_POST
@reachable("key")
def leave(request: HttpRequest, match: Match) -> HttpResponse:
    """A device leaves with all its seats."""
    _seated(request, match)
    with transaction.atomic():
        for seat in own_seats(request, match):
            lobby.unseat(match, seat.player_id)
    return redirect("front")


@require_POST
@reachable("key")
def add_bot(request: HttpRequest, match: Match) -> HttpResponse:
    _check_may_start(request, match)
    level = request.POST.get("level", "")
    if level not in LEVEL_NAMES and not rung_at(match.game, level):
        raise BadRequest("There is no bot of that level.")
    lobby.add_bot(match, level)
    return redirect(match)


@require_POST
@reachable("key")
def remove(request: HttpRequest, match: Match, player_id: int) -> HttpResponse:
    """Also frees a seat that is held. Only the host sends a person away."""
    is_person = match.seats.filter(player__id=player_id).exclude(player__kind=Player.Kind.BOT).exists()
    (_check_host if is_person else _check_may_start)(request, match)
    if any(seat.player_id == player_id for seat in own_seats(request, match)):
        lobby.unseat(match, player_id)  # or the device would shut itself out
    else:
        lobby.remove(match, player_id)
    return redirect(match)


@require_POST
@reachable("key")
def switch_help(request: HttpRequest, match: Match, player_id: int) -> HttpResponse:
    _check_host(request, match)
    lobby.set_help(match, player_id, _is_on(request))
    return redirect(match)


@require_POST
@reachable("key")
def switch_listing(request: HttpRequest, match: Match) -> HttpResponse:
    _check_host(request, match)
    lobby.set_listed(match, _is_on(request))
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
    is_host = _check_may_start(request, match)
    if match.status == Match.Status.OPEN:  # a double tap finds it running
        (lobby.start if is_host else lobby.start_without_host)(match)
    return redirect(match)


@require_POST
@reachable("key")
def rematch(request: HttpRequest, match: Match) -> HttpResponse:
    _seated(request, match)
    if match.status != Match.Status.FINISHED or match.is_fixture:
        return redirect(match)
    return _play_again(request, match)


def _play_again(request: HttpRequest, finished: Match) -> HttpResponse:
    match = lobby.rematch(finished, viewer_of(request), device_in(request.COOKIES))
    if match.status == Match.Status.OPEN or own_seats(request, match):
        return redirect(match)
    return render(
        request, "games/lobby/begun.html", rematch_offer(request, lobby.match_before(match) or finished)
    )


def _is_on(request: HttpRequest) -> bool:
    """A switch names the position that it wants, so that a double tap does not undo the first."""
    if request.POST.get("to") not in ("on", "off"):
        raise BadRequest("“to” must be “on” or “off”.")
    return request.POST["to"] == "on"


def _seated(request: HttpRequest, match: Match) -> Player:
    player = asking(request, match)
    if player is None or access.seat_of(match, player) is None:
        raise PermissionDenied(_("You have no seat at this table."))
    return player


def _check_host(request: HttpRequest, match: Match) -> None:
    if _seated(request, match).pk != match.host_id:
        raise PermissionDenied(_("Only the host can do that."))


def _check_may_start(request: HttpRequest, match: Match) -> bool:
    """The host may, and while they are away anyone seated. Says whether this is the host."""
    if not match.host_is_away:
        _check_host(request, match)
    return _seated(request, match).pk == match.host_id
