"""What a child sees on a shared tablet: the monkeys, then the pictures of the PIN."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.pages import is_htmx
from clubs import tablets
from clubs.card_secrets import PICTURES, PIN_LENGTH
from clubs.children import cards_of
from clubs.models import Card, Tablet
from clubs.views.common import page_with_form


@require_safe
@never_cache
def faces(request: HttpRequest) -> HttpResponse:
    tablet = tablets.tablet_of(request)
    if tablet is None:
        context = {"is_stopped": tablets.device_of(request) is not None}
        return render(request, "clubs/tablet/unknown.html", context, status=403)
    response = render(request, "clubs/tablet/faces.html", {"tablet": tablet, "cards": cards_of(tablet.club)})
    return tablets.remember(request, response, tablet.key)  # browsers let a cookie last 400 days at most


@page_with_form
@never_cache
def pin(request: HttpRequest, player_id: int) -> HttpResponse:
    tablet = tablets.tablet_of(request)
    if tablet is None:
        return redirect("tablet")

    def admit(card: Card) -> HttpResponse:
        tablets.sign_in(request, card)
        return redirect("front")

    return asking_for_pictures(request, tablet, player_id, admit, reverse("tablet"))


def asking_for_pictures(
    request: HttpRequest, tablet: Tablet, player_id: int, admit: Callable[[Card], HttpResponse], back: str
) -> HttpResponse:
    card = get_object_or_404(cards_of(tablet.club), player__id=player_id)
    is_try = request.method == "POST"
    if is_try and tablets.try_pin(card, request.POST.getlist("picture")):
        return admit(card)
    if tablets.pin_is_locked(card):
        return render(request, "clubs/tablet/locked.html", {"back": back}, status=429)
    context = {"card": card, "pictures": list(PICTURES), "slots": range(PIN_LENGTH), "was_wrong": is_try}
    return render(request, "clubs/tablet/pin.html", {**context, "back": back})


@require_POST
def done(request: HttpRequest) -> HttpResponse:
    tablets.sign_out(request)
    if tablet := tablets.device_of(request):
        tablet.check_ins.all().delete()
    return HttpResponseClientRedirect(reverse("tablet")) if is_htmx(request) else redirect("tablet")
