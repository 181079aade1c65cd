"""Several children at one of the club's tablets: checking in and out, and their league's table."""

from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from accounts.pages import is_htmx, on_this_site, render_page_or_part
from accounts.players import View, viewer_of
from clubs import tablets
from clubs.children import cards_of
from clubs.members import Refused
from clubs.models import Card, Tablet
from clubs.views.common import page_with_form
from clubs.views.tablet_door import asking_for_pictures
from games import access, devices
from games.listing import tables_of
from games.party import at_tablet
from games.together import seat_on_device
from leagues.actions.rounds import wait_at_table
from leagues.models import Fixture
from leagues.night import next_fixtures


def on_a_tablet(view: View) -> View:
    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if tablet := tablets.tablet_of(request):
            return view(request, tablet, **kwargs)
        return go(request, reverse("tablet"))  # which says why not

    return guarded


@require_safe
@on_a_tablet
def faces(request: HttpRequest, tablet: Tablet) -> HttpResponse:
    """With `table`, they are on their way to that one."""
    party, key = at_tablet(request, tablet), request.GET.get("table", "")
    league_tables = {fixture: child for child in party if (fixture := _league_table(child))}
    going = tables_of(None, devices.device_of_tablet(tablet)).filter(is_fixture=False)
    context = {
        "cards": cards_of(tablet.club),
        "party": party,
        "match": tablet.club.matches.filter(key=key).first() if key.isprintable() else None,
        "league_tables": league_tables,
        "going": going,
    }
    return render(request, "clubs/tablet/party.html", context)


@page_with_form
@on_a_tablet
def check_in(request: HttpRequest, tablet: Tablet, player_id: int) -> HttpResponse:
    onward = on_this_site(request.GET.get("next") or reverse("tablet_together"))

    def let_in(card: Card) -> HttpResponse:
        admit(request, tablet, card.player)
        return redirect(onward)

    return asking_for_pictures(request, tablet, player_id, let_in, onward)


@require_POST
@on_a_tablet
def check_out(request: HttpRequest, tablet: Tablet, player_id: int) -> HttpResponse:
    admit(request, tablet)
    tablet.check_ins.filter(player__id=player_id).delete()
    return redirect(on_this_site(request.GET.get("next") or reverse("tablet_together")))


@require_POST
@on_a_tablet
def stay(request: HttpRequest, tablet: Tablet) -> HttpResponse:
    """For another game. Otherwise the match that has just ended would end their check-ins."""
    admit(request, tablet)
    return redirect(
        reverse("together_games", query={"who": [each.pk for each in at_tablet(request, tablet)]})
    )


@page_with_form
@on_a_tablet
def league(request: HttpRequest, tablet: Tablet, player_id: int) -> HttpResponse:
    """This child's table, at which the others check in. A POST says "We are here", and with `go`, "Play"."""
    party = at_tablet(request, tablet)
    child = next((each for each in party if each.pk == player_id), None)
    fixture, refusal = child and _league_table(child), None
    if child and fixture and request.method == "POST":
        try:
            report_here(request, tablet, fixture, party)
        except Refused as refused:
            refusal = refused
        fixture = _league_table(child)
    if not fixture:
        return go(request, reverse("tablet_together"))
    seats = list(fixture.seats.all())
    all_here = all(seat.player in party for seat in seats) and not refusal
    if fixture.match and request.method == "POST" and (all_here or "go" in request.POST):
        return go(request, fixture.match.get_absolute_url())
    cards = {card.player_id: card for card in cards_of(tablet.club).filter(player__attendances__in=seats)}
    context = {
        "fixture": fixture,
        "seats": [(seat, cards.get(seat.player_id)) for seat in seats],
        "party": party,
        "all_here": all_here,
        "refusal": refusal,
    }
    return render_page_or_part(request, "clubs/tablet/league.html", "live", context)


def _league_table(child: Player) -> Fixture | None:
    """The online table that they can sit down at now."""
    for attendance in next_fixtures(child):
        fixture = attendance.fixture
        if fixture and fixture.online and (fixture.match_id or attendance.round.is_near):
            return fixture
    return None


def report_here(request: HttpRequest, tablet: Tablet, fixture: Fixture, party: list[Player]) -> None:
    here = [seat.player for seat in fixture.seats.all() if seat.player in party]
    device, match = devices.device_of_tablet(tablet), fixture.match
    if match is None:
        for child in here:
            wait_at_table(fixture.round, child)
    elif len(access.seats_of(match, viewer_of(request), device)) < len(here):
        for child in here:
            seat_on_device(match, child, device)


def admit(request: HttpRequest, tablet: Tablet, *newcomers: Player) -> None:
    """Anew for all who are here. A log-in ends, so that nobody has the others' hands on their account."""
    with transaction.atomic():
        for child in (*at_tablet(request, tablet), *newcomers):
            devices.check_in(tablet, child)
    if viewer_of(request):
        tablets.sign_out(request)


def go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
