"""Children's log-in cards: making, printing and replacing them, and where their QR code leads."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.pages import full_address, is_local
from accounts.players import offering_guests_matches
from clubs import children, tablets
from clubs.forms import CardAddressForm
from clubs.guards import in_club_language, organiser_required
from clubs.members import Refused
from clubs.models import Card, Club
from clubs.views.common import membership_or_404, page_with_form, posted

MOST_IN_AN_ADDRESS = 200


def sheet_address(club: Club, cards: Sequence[Card]) -> str:
    """Of the sheet with just these cards, or with all if they are too many for an address to list."""
    is_few = len(cards) < min(MOST_IN_AN_ADDRESS, children.cards_of(club).count())
    chosen = [card.player_id for card in cards] if is_few else []
    return reverse("club_cards", args=[club.slug], query={"player": chosen})


@require_safe
@never_cache
@organiser_required
@in_club_language
def sheet(request: HttpRequest, club: Club) -> HttpResponse:
    chosen = set(request.GET.getlist("player"))
    cards = [card for card in children.cards_of(club) if not chosen or str(card.player_id) in chosen]
    context = {
        "club": club,
        "cards": cards,
        "chosen": chosen,
        "is_local": is_local(full_address(request, "/")),
    }
    return render(request, "clubs/cards/sheet.html", context)


@require_safe
@organiser_required
@in_club_language
def poster(request: HttpRequest, club: Club) -> HttpResponse:
    """Today's address, for when it is no longer the one in the cards' QR codes."""
    return render(request, "clubs/cards/poster.html", {"club": club})


@require_POST
@organiser_required
def make(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    membership = membership_or_404(club, player_id)
    children.give_accounts(club, [membership.player])
    if not children.cards_of(club).filter(player__id=player_id).exists():
        raise Refused(_("A card is for a member who is only a name, and no organiser."))
    return redirect(membership)


@require_POST
@organiser_required
def replace(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    card = get_object_or_404(children.cards_of(club), player__id=player_id)
    if request.POST.get("shown", card.key) == card.key:
        children.replace_card(card)
        messages.success(request, _("Here is the new card. The old one no longer works."))
    else:  # the newer one may be printed already
        messages.info(request, _("The card was replaced while your page was open. Here is the new one."))
    return redirect("club_member", club.slug, player_id)


@page_with_form
@never_cache
@offering_guests_matches
def log_in(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    card = Card.objects.filter(pk=pk, player__user__is_active=True).first()
    if card is None or not constant_time_compare(key, card.key):
        return render(request, "clubs/cards/void.html", status=404)
    if request.method != "POST":
        return render(request, "clubs/cards/log_in.html", {"card": card})
    tablets.sign_in(request, card)
    return redirect("front")


@page_with_form
@never_cache
def paste(request: HttpRequest) -> HttpResponse:
    form = CardAddressForm(posted(request))
    if form.is_valid():
        return redirect("card", *form.cleaned_data["address"])
    return render(request, "clubs/cards/paste.html", {"form": form})
