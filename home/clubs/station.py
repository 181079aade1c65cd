"""A tablet that is one of the room's stations: it calls its next table, and goes to the match by itself."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from accounts.players import viewer_of
from clubs import tablets
from clubs.children import cards_of
from clubs.members import Refused
from clubs.models import Tablet
from clubs.views import tablet_door
from clubs.views.common import page_with_form
from games import devices
from home.clubs.party import admit, go, on_a_tablet, report_here
from leagues.models import Fixture
from leagues.whereabouts import due_at


@require_safe
@never_cache
def door(request: HttpRequest) -> HttpResponse:
    """With `all`, the club's faces even during an evening. Their page asks by htmx whether one has begun."""
    tablet = tablets.tablet_of(request)
    if tablet and "all" not in request.GET and due_at(tablet):
        return tablets.remember(request, go(request, reverse("tablet_station")), tablet.key)
    return HttpResponse(status=204) if tablet and is_htmx(request) else tablet_door.faces(request)


@page_with_form
@on_a_tablet
def station(request: HttpRequest, tablet: Tablet) -> HttpResponse:
    """A POST says that those who checked in are still here. `here` adds one with no card, and `go` plays."""
    due, refusal = due_at(tablet), None
    if due and due.fixture and due.is_now and request.method == "POST":
        try:
            _take_the_register(request, tablet, due.fixture)
        except Refused as refused:
            refusal = refused
        due = due_at(tablet)
    if not (due and due.fixture):
        return go(request, reverse("tablet"))
    fixture, party = due.fixture, _party(tablet) if due.is_now else []
    seats = list(fixture.seats.all())
    missing = [seat.player for seat in seats if seat.player not in party]
    can_play = fixture.match is not None and len(missing) < len(seats)
    wants_to = "go" in request.POST or not (missing or refusal)
    if fixture.match and can_play and request.method == "POST" and wants_to:
        return go(request, fixture.match.get_absolute_url())
    if request.method == "POST" and not (is_htmx(request) or refusal):
        return go(request, request.path)
    cards = {card.player_id: card for card in cards_of(tablet.club).filter(player__attendances__in=seats)}
    context = {
        "tablet": tablet,
        "due": due,
        "fixture": fixture,
        "seats": [(seat, cards.get(seat.player_id)) for seat in seats],
        "missing": missing,
        "can_play": can_play,
        "refusal": refusal,
    }
    return render_page_or_part(request, "clubs/tablet/station.html", "live", context)


def _party(tablet: Tablet) -> list[Player]:
    return devices.checked_in(devices.device_of_tablet(tablet))


def _take_the_register(request: HttpRequest, tablet: Tablet, fixture: Fixture) -> None:
    seated = [seat.player for seat in fixture.seats.all()]
    tapped = [player for player in seated if str(player.pk) == request.POST.get("here")]
    if tapped and cards_of(tablet.club).filter(player__in=tapped).exists():
        tapped = []  # a card has its pictures
    tapped += [player for player in seated if player == viewer_of(request)]
    if tapped:
        admit(request, tablet, *tapped)
    tablet.check_ins.exclude(player__in=seated).delete()  # the table before, or someone who was moved
    report_here(request, tablet, fixture, _party(tablet))
