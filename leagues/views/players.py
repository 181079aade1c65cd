"""What a player does about their own fixtures."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.languages import is_offered
from accounts.models import Player
from accounts.pages import full_address, is_htmx, render_page_or_part
from accounts.players import account_required
from clubs.access import clubs_of
from clubs.guards import member_required
from clubs.models import Club
from clubs.views.common import acting
from leagues.actions import rounds, seating
from leagues.feeds import calendar_of, is_on_the_internet, working_feeds
from leagues.models import CalendarFeed
from leagues.night import night_of
from leagues.views.common import explained, round_in


@require_POST
@member_required
def answer(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    with explained(request):
        seating.answer(round_in(club, pk), acting(request), request.POST.get("can_come") == "yes")
    return redirect("front")


@never_cache
@member_required
def join(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """A POST says "I am here". The page waits for the table to start, and then goes to it."""
    round_ = round_in(club, pk)
    if request.method == "POST":
        with explained(request):
            rounds.wait_at_table(round_, acting(request))
        if not is_htmx(request):
            return redirect(request.path)
    table = night_of(round_, acting(request)).mine
    if table and table.state == "unplayed" and table.fixture.online and not round_.is_overdue:
        context = {"club": club, "round": round_, "table": table}
        return render_page_or_part(request, "leagues/waiting.html", "live", context)
    address = ((table and table.fixture.match) or round_).get_absolute_url()
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


@never_cache
@account_required
def calendar(request: HttpRequest, player: Player) -> HttpResponse:
    feeds = CalendarFeed.objects.filter(player=player)
    if request.method == "POST":
        feeds.delete()
        if "revoke" not in request.POST:
            CalendarFeed.objects.get_or_create(player=player)
        return redirect(request.path)
    feed = working_feeds().filter(player=player).first()
    address = full_address(request, feed.get_absolute_url()) if feed else ""
    context = {
        "feed": feed,
        "address": address,
        "webcal": "webcal:" + address.partition(":")[2],
        "is_on_the_internet": is_on_the_internet(full_address(request, "/")),
    }
    return render(request, "leagues/calendar.html", context)


@require_safe
@never_cache
def feed(request: HttpRequest, key: str) -> HttpResponse:
    player = get_object_or_404(working_feeds(), key=key).player
    with translation.override(_language_of_calendar(player)):
        content = calendar_of(player, partial(full_address, request))
    return HttpResponse(content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})


def _language_of_calendar(player: Player) -> str:
    """Their own, or else their club's. Whoever asks is a calendar's server, which knows neither."""
    chosen = player.user.language if player.user else ""
    if is_offered(chosen):
        return chosen
    club = clubs_of(player).order_by("pk").first()
    return club.language if club else settings.LANGUAGE_CODE
