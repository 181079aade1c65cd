"""Tapping the winners of a real table. An organiser's entry is a result, and a member's is a report."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from clubs.guards import member_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting
from games.models import Result, ResultChange
from leagues import variants
from leagues.actions import recording, reports, reseating
from leagues.actions.sheets import Line, places_of
from leagues.forms.entry import FreeTableForm, TableForm
from leagues.forms.fields import players_of
from leagues.models import Fixture, Round
from leagues.views.common import fixture_in, is_organiser, require_valid


class Step(NamedTuple):
    label: str
    address: str


class Answer(NamedTuple):
    saved: bool
    message: str
    step: Step | None = None  # what the organiser may want to do about it


@member_required
def record(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        context = {"club": club, "form": FreeTableForm(club), "players": players_of(club)}
        return render(request, "leagues/results/record.html", context)
    form, by = FreeTableForm(club, request.POST), acting(request)
    try:
        data = require_valid(form)
        entry = (club, *variants.split(data["game"]), form.lines, by, form.day, data["source"])
        if is_organiser(request):
            result = recording.record_table(*entry)
            answer = _saved(club, result, _entered_by_others(club, result, form.lines, by))
        else:
            reports.report_table(*entry)
            answer = _reported()
    except Refused as refusal:
        answer = Answer(False, str(refusal))
    return _send(request, answer, request.path)


@require_POST
@member_required
def record_fixture(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    fixture, form = fixture_in(club, pk), TableForm(club, request.POST)
    try:
        data = require_valid(form)
        entry = (form.lines, acting(request), form.day, data["source"])
        if is_organiser(request):
            remarks = reports.other_winners(fixture, form.lines)
            if fixture.called_off:
                remarks.append(_("The table had been called off, and now counts."))
            answer = _saved(club, recording.record_fixture(fixture, *entry), remarks)
        else:
            reports.report_table(club, fixture.game, fixture.variant, *entry, fixture)
            answer = _reported()
    except Refused as refusal:
        answer = Answer(False, str(refusal))
        if is_organiser(request) and form.is_valid():
            step = correction_step(fixture, form.lines) or _late_sheet_step(fixture, form.lines)
            answer = answer._replace(step=step)
    return _send(request, answer, fixture.round.get_absolute_url())


def correction_step(fixture: Fixture, lines: Sequence[Line]) -> Step | None:
    """If the table has a result that says otherwise than `lines`: its correction form, filled from them."""
    stored = Fixture.objects.filter(pk=fixture.pk).first()
    result = stored.outcome if stored else None
    if result is None or result.void:
        return None
    placings = {placing.player_id: placing for placing in result.placings.all()}
    has_other_winners = {line.player_id for line in lines if line.won} != {
        player for player, placing in placings.items() if placing.won
    }
    typed = {}
    for line, place in zip(lines, places_of(lines), strict=True):
        placing = placings.get(line.player_id)
        if placing and line.score not in (None, placing.score):
            typed[f"score_{placing.pk}"] = line.score
        if placing and has_other_winners:
            keeps_order = line.score is None and not line.won  # the entry says nothing of the other places
            typed[f"place_{placing.pk}"] = placing.place + 1 if keeps_order else place
    address = reverse("leagues:correct", args=[fixture.round.season.club.slug, result.pk])
    return Step(_("Correct it"), f"{address}?{urlencode(typed)}") if typed else None


def _late_sheet_step(fixture: Fixture, lines: Sequence[Line]) -> Step | None:
    is_too_late = fixture.outcome or fixture.round.status == Round.Status.CLOSED
    if not (is_too_late and reseating.is_free(fixture)):
        return None
    typed = {f"score_{line.player_id}": [line.score] for line in lines if line.score is not None} | {
        "players": [line.player_id for line in lines],
        "won": [line.player_id for line in lines if line.won],
    }
    address = reverse("leagues:late_sheet", args=[fixture.round.season.club.slug, fixture.pk])
    return Step(_("Enter it anyway"), f"{address}?{urlencode(typed, doseq=True)}")


def _entered_by_others(club: Club, result: Result, lines: Sequence[Line], by: Player) -> list[str]:
    """Two organisers may each type in the same sheet. One who types it twice means a rematch."""
    alike = recording.results_like(club, result.game, result.played_on, lines).exclude(pk=result.pk)
    typed = ResultChange.objects.filter(result__in=alike, kind=ResultChange.Kind.RECORDED)
    other = typed.exclude(made_by=None).exclude(made_by=by).select_related("made_by").order_by("pk").last()
    message = _("%(name)s has entered the same players and winners. Unless this was a rematch, void it.")
    return [message % {"name": other.made_by}] if other else []


def _saved(club: Club, result: Result, remarks: list[str]) -> Answer:
    step = Step(_("See the result"), reverse("leagues:result", args=[club.slug, result.pk]))
    return Answer(True, " ".join([_("Saved."), *remarks]), step if remarks else None)


def _reported() -> Answer:
    return Answer(True, _("Sent to the organiser to confirm."))


def _send(request: HttpRequest, answer: Answer, back: str) -> HttpResponse:
    """JSON for static/js/leagues/outbox.js, which keeps an entry until it has this answer."""
    if request.headers.get("Accept") == "application/json":
        step = {"step": answer.step._asdict()} if answer.step else {}
        body = {"saved": answer.saved, "message": answer.message, **step}
        return JsonResponse(body, status=200 if answer.saved else 422)
    (messages.success if answer.saved else messages.error)(request, answer.message)
    return redirect(back)
