"""A score sheet that turns up late: for a table that is called off or void, or that its round lacks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs.guards import organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting, page_with_form, posted
from leagues.actions import recording
from leagues.actions.corrections import update_what_follows
from leagues.forms.entry import LateSheetForm
from leagues.models import Fixture, Round
from leagues.views.common import fixture_in, round_in
from leagues.views.entry import correction_step


@page_with_form
@organiser_required
def late_sheet(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    fixture = fixture_in(club, pk)
    return _sheet(request, club, fixture.round, fixture)


@page_with_form
@organiser_required
def missing_table(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    return _sheet(request, club, round_in(club, pk), None)


def _sheet(request: HttpRequest, club: Club, round_: Round, fixture: Fixture | None) -> HttpResponse:
    form, step = LateSheetForm(round_, fixture, posted(request)), None
    if form.is_valid():
        try:
            reason, plays = form.cleaned_data["reason"], form.cleaned_data.get("game", "")
            by = acting(request)
            result = recording.record_late(round_, fixture, form.lines, by, reason, form.day, plays)
            messages.warning(request, " ".join(update_what_follows(result)))  # an empty one is not shown
            return redirect("leagues:result", club.slug, result.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            step = correction_step(fixture, form.lines) if fixture else None
    rows, others = form.rows(request.POST or request.GET)
    context = {
        "club": club,
        "round": round_,
        "fixture": fixture,
        "form": form,
        "rows": rows,
        "others": others,
        "has_scores": any(row.score for row in rows),
        "step": step,
    }
    return render(request, "leagues/results/late_sheet.html", context)
