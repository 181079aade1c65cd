from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.guards import club_visible
from clubs.models import Club


@club_visible
def front(request: HttpRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/base.html", {"club": club})
