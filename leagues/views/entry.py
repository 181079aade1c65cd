"""Tapping the winners of a real table. An organiser's entry is a result, and a member's is a report."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.guards import member_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting
from leagues import variants
from leagues.actions import recording, reports
from leagues.forms.fields import players_of
from leagues.forms.results import FreeTableForm, TableForm
from leagues.views.common import fixture_in, is_organiser, require_valid


@member_required
def record(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        context = {"club": club, "form": FreeTableForm(club), "players": players_of(club)}
        return render(request, "leagues/results/record.html", context)
    form = FreeTableForm(club, request.POST)

    def store() -> None:
        data = require_valid(form)
        write = recording.record_table if is_organiser(request) else reports.report_table
        write(club, *variants.split(data["game"]), form.lines, acting(request), form.day, data["source"])

    return _answer(request, store, request.path)


@require_POST
@member_required
def record_fixture(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    fixture, form = fixture_in(club, pk), TableForm(club, request.POST)
    round_ = fixture.round

    def store() -> None:
        data = require_valid(form)
        entry = (form.lines, acting(request), form.day, data["source"])
        if is_organiser(request):
            recording.record_fixture(fixture, *entry)
        else:
            reports.report_table(club, round_.game, round_.variant, *entry, fixture)

    return _answer(request, store, round_.get_absolute_url())


def _answer(request: HttpRequest, store: Callable[[], None], back: str) -> HttpResponse:
    """JSON for static/js/leagues/outbox.js, which keeps an entry until it has this answer."""
    message = _("Saved.") if is_organiser(request) else _("Sent to the organiser to confirm.")
    try:
        store()
        saved = True
    except Refused as refusal:
        message, saved = str(refusal), False
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"saved": saved, "message": message}, status=200 if saved else 422)
    (messages.success if saved else messages.error)(request, message)
    return redirect(back)
