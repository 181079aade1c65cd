from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.players import renew_guest, viewer_of
from clubs import tablets
from games import devices
from games.catalogue import CATALOGUE
from games.ladder import fitting_rung
from games.listing import tables_of
from leagues.whereabouts import due_at


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    tablet = tablets.tablet_of(request)
    if tablet and not viewer_of(request) and due_at(tablet):
        return redirect("tablet_station")
    if devices.checked_in(devices.device_in(request.COOKIES)):  # "Play now" would end it, for a new guest
        return redirect("tablet_together")
    renew_guest(request)
    context = {
        "my_tables": tables_of(viewer_of(request), devices.device_in(request.COOKIES)),
        "games": CATALOGUE.values(),
        "cards": [(game, fitting_rung(viewer_of(request), key)) for key, game in CATALOGUE.items()],
        "family": devices.family_of(request),
    }
    return devices.keep_cookie(request, render(request, "home/front.html", context))
