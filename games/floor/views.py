from typing import Any

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.models import Player
from accounts.pages import full_address, render_page_or_part
from accounts.players import new_guest, player_required, viewer_of
from games.floor import forms, rooms, shelf
from games.floor.forms import FinishedRoutineForm, LeadForm, RoutineForm, cards_in
from games.floor.stage import stage_context


@require_safe
def floor(request: HttpRequest) -> HttpResponse:
    form = RoutineForm(request.GET)
    if not form.is_valid():
        messages.error(request, form.problem)
    cards, tempo = (
        cards_in(form.cleaned_data.get("steps", "")),
        form.cleaned_data.get("tempo", forms.USUAL_TEMPO),
    )
    viewer = viewer_of(request)
    saved = viewer.dances.all() if viewer else []
    context = {
        **stage_context({"cards": cards, "tempo": tempo, "step": 0, "startsAt": None}, leads=True),
        "shelf": [
            (dance.pk, cards_in(dance.steps), _link("floor", dance.steps, dance.tempo)) for dance in saved
        ],
    }
    return render(request, "games/floor/floor.html", context, status=400 if form.errors else 200)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """A visitor becomes a guest, to have a shelf."""
    form = FinishedRoutineForm(request.POST)
    if not form.is_valid():
        return _back_to_the_floor(request, form)
    viewer = viewer_of(request) or new_guest(request)
    if viewer is None:
        busy = _("Too many are saving at once, so this dance is not kept. Its link works all the same.")
        messages.warning(request, busy)
    elif not shelf.keep(viewer, **form.cleaned_data):
        full = _(
            "Your shelf is full at %(most)d dances, so this one is not on it. Its link works all the same."
        )
        messages.warning(request, full % {"most": shelf.MOST_DANCES})
    return redirect(_link("share", **form.cleaned_data))


@require_safe
def share(request: HttpRequest) -> HttpResponse:
    form = FinishedRoutineForm(request.GET)
    if not form.is_valid():
        return _back_to_the_floor(request, form)
    steps, viewer, path = form.cleaned_data["steps"], viewer_of(request), _link("floor", **form.cleaned_data)
    context = {
        "cards": cards_in(steps),
        "path": path,
        "link": full_address(request, path),
        "on_shelf": viewer and viewer.dances.filter(steps=steps).exists(),
    }
    return render_page_or_part(request, "games/floor/share.html", "in-room", context)


@require_POST
@player_required
def remove(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    dance = get_object_or_404(player.dances, pk=pk)
    dance.delete()
    messages.success(
        request, _("That dance is off your shelf. It is on the floor, in case you want it back.")
    )
    return redirect(_link("floor", dance.steps, dance.tempo))


@require_POST
def open_room(request: HttpRequest) -> HttpResponse:
    form = RoutineForm(request.POST)
    if not form.is_valid():
        return _back_to_the_floor(request, form)
    if not limits.use("dance room", limits.address_of(request)):
        return limits.too_many(request)
    return redirect(rooms.open_room(_session(request), **form.cleaned_data))


@require_safe
def room(request: HttpRequest, key: str) -> HttpResponse:
    found = rooms.open_rooms().filter(key=key).first()
    if found is None:
        return render(request, "games/floor/closed.html", status=404)
    context = {
        **stage_context(rooms.state_of(found)["dance"], leads=rooms.is_king(found, _session(request))),
        "room": found,
        "link": full_address(request, found.get_absolute_url()),
    }
    return render(request, "games/floor/room.html", context)


@require_safe
@never_cache
def room_state(request: HttpRequest, key: str) -> HttpResponse:
    found = rooms.open_rooms().filter(key=key).first()
    return JsonResponse(rooms.state_of(found)) if found else _refusal(_("This room has closed."), 404)


@require_POST
def lead(request: HttpRequest, key: str) -> HttpResponse:
    found, form = rooms.open_rooms().filter(key=key).first(), LeadForm(request.POST)
    if found is None:
        return _refusal(_("This room has closed."), 404)
    if not rooms.is_king(found, _session(request)):
        return _refusal(_("Only the king sets the steps."), 403)
    if not form.is_valid():
        return _refusal(form.problem, 400)
    rooms.lead(found, **form.cleaned_data)
    return JsonResponse(rooms.state_of(found))


def _session(request: HttpRequest) -> SessionBase:
    """The crown ends with the log-in that it was put on under. Django keeps such a session's other data."""
    if not request.user.is_authenticated and SESSION_KEY in request.session:
        request.session.flush()
    return request.session


def _link(page: str, steps: str, tempo: int) -> str:
    return reverse(f"floor:{page}", query={"steps": steps, "tempo": tempo})


def _back_to_the_floor(request: HttpRequest, form: RoutineForm) -> HttpResponse:
    """With whatever was sound in the dance."""
    messages.error(request, form.problem)
    sound: dict[str, Any] = {"steps": "", "tempo": forms.USUAL_TEMPO, **form.cleaned_data}
    return redirect(_link("floor", **sound))


def _refusal(problem: str, status: int) -> JsonResponse:
    return JsonResponse({"problem": problem}, status=status)
