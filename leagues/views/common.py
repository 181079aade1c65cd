from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from clubs.members import Refused
from clubs.models import Club
from leagues.forms.fields import first_error
from leagues.models import Fixture, Round, Season


def season_in(club: Club, pk: int) -> Season:
    return get_object_or_404(Season.objects.select_related("league__club"), league__club=club, pk=pk)


def round_in(club: Club, pk: int) -> Round:
    rounds = Round.objects.select_related("season__league__club")
    return get_object_or_404(rounds, season__league__club=club, pk=pk)


def fixture_in(club: Club, pk: int) -> Fixture:
    fixtures = Fixture.objects.select_related("round__season__league__club")
    return get_object_or_404(fixtures, round__season__league__club=club, pk=pk)


def is_organiser(request: HttpRequest) -> bool:
    return bool(vars(request)["is_organiser"])


def is_member(request: HttpRequest) -> bool:
    return vars(request)["club_role"] is not None


def require_valid(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(first_error(form))
    return form.cleaned_data


@contextmanager
def explained(request: HttpRequest, done: str = "") -> Iterator[None]:
    """Tells the viewer that it is done, or why it was refused."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, done)  # an empty one is not shown
