from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import renew_guest, viewer_of
from games.catalogue import CATALOGUE
from games.listing import tables_of


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    renew_guest(request)
    context = {"my_tables": tables_of(viewer_of(request)), "games": CATALOGUE.values()}
    return render(request, "home/front.html", context)
