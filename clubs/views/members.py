from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.guards import member_required
from clubs.models import Club


@member_required
def index(request: HttpRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/base.html", {"club": club})
