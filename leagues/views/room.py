"""The page on which a club describes its room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs import tablets
from clubs.guards import organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting, page_with_form, posted
from leagues import variants
from leagues.actions import rooms
from leagues.actions.evening_plans import likely_players
from leagues.forms.room import RoomForm
from leagues.models import League, Season, Station
from leagues.proposal import proposal_of, propose
from leagues.views.common import explained


@page_with_form
@never_cache  # it may show a tablet's link
@organiser_required
def room(request: HttpRequest, club: Club) -> HttpResponse:
    if "set_up" in request.POST:
        return _set_up_tablet(request, club)
    form = RoomForm(club, posted(request))
    if form.is_valid():
        try:
            form.save()
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            with explained(request, _("The room is saved.")):
                if form.changes_the_plan:
                    rooms.replan_seasons(club)
            return redirect("leagues:room", club.slug)
    running = Season.objects.filter(league__club=club, format=Season.Format.EVENINGS, closed_at=None)
    tablet_stations = [each for each in form.stations if each.is_tablet]
    working = club.tablets.working().exclude(set_up_at=None)
    context = {
        "club": club,
        "form": form,
        "proposal": propose(League(club=club, rotation=variants.every_game()), likely_players(club)),
        "seasons": [(season, proposal_of(season)) for season in running],
        "tablet_stations": tablet_stations,
        "has_tablets_to_set_up": any(each.tablet not in working for each in tablet_stations),
        "awaited": tablets.awaiting_set_up().filter(club=club),
        "working": working,
    }
    return render(request, "leagues/room.html", context)


def _set_up_tablet(request: HttpRequest, club: Club) -> HttpResponse:
    stations = {str(each.pk): each for each in Station.objects.filter(room__club=club, game=rooms.TABLET)}
    with explained(request):
        if request.POST["set_up"] not in stations:
            raise Refused(_("That station is no longer in the room."))
        rooms.offer_set_up(stations[request.POST["set_up"]], acting(request))
    return redirect(reverse("leagues:room", args=[club.slug]) + "#tablets")
