"""A club's results, members' reports, and corrections."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.pages import render_page_or_part
from accounts.players import viewer_of
from clubs.guards import club_visible, member_required, organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting, posted
from games.models import Placing, Result
from games.models.results import ResultQuerySet
from leagues.actions import recording, reports
from leagues.forms.results import CorrectionForm, ReasonForm
from leagues.log import log_of
from leagues.models import Fixture, Report
from leagues.standings import results_of, seasons_counting
from leagues.views.common import explained, is_member, is_organiser, require_valid, season_in

PAGE_SIZE = 30
WITH_PLAYERS = Prefetch("placings", Placing.objects.select_related("player"))


def waiting_reports(request: HttpRequest, among: QuerySet[Report]) -> list[tuple[Report, list[Any], bool]]:
    """A member sees only their own. Each comes with its table, and whether it may be a repeat."""
    if not is_organiser(request):
        among = among.filter(made_by=viewer_of(request))
    waiting = list(
        among.filter(status=Report.Status.WAITING).select_related("club", "made_by", "fixture__round")
    )
    players = Player.objects.in_bulk({line[0] for report in waiting for line in report.lines})
    return [
        (
            report,
            [(players[pk], won, score) for pk, won, score in report.lines if pk in players],
            reports.may_be_stored_already(report),
        )
        for report in waiting
    ]


@require_safe
@club_visible
def index(request: HttpRequest, club: Club, season_id: int | None = None) -> HttpResponse:
    season = season_in(club, season_id) if season_id else None
    results = _visible(request, club)
    if season:
        results = results.filter(pk__in=results_of(season))
    page = Paginator(results.in_order_played().reverse(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "club": club,
        "season": season,
        "page": page,
        "reports": waiting_reports(request, club.reports.all()),
    }
    return render_page_or_part(request, "leagues/results/index.html", "live", context)


@require_safe
@club_visible
def result(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    result = get_object_or_404(_visible(request, club), pk=pk)
    context = {
        "club": club,
        "result": result,
        "seasons": seasons_counting([result])[result.pk],
        "fixture": _fixture_of(result) if is_member(request) else None,
        "log": log_of(result) if is_member(request) else [],
        "reports": waiting_reports(request, result.disputes.all()),
    }
    return render(request, "leagues/results/result.html", context)


@organiser_required
def correct(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    result = get_object_or_404(club.results, pk=pk)
    form = CorrectionForm(club, result, posted(request))
    if form.is_valid():
        data = form.cleaned_data
        try:
            recording.correct(
                result,
                form.corrections,
                acting(request),
                data["reason"],
                data.get("played_on"),
                data.get("game"),
            )
            return redirect("leagues:result", club.slug, pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/results/correct.html", {"club": club, "result": result, "form": form})


@require_POST
@organiser_required
def set_void(request: HttpRequest, club: Club, pk: int, void: bool) -> HttpResponse:
    result = get_object_or_404(club.results, pk=pk)
    with explained(request):
        recording.set_void(result, void, acting(request), require_valid(ReasonForm(request.POST))["reason"])
    return redirect("leagues:result", club.slug, pk)


@require_POST
@member_required
def dispute(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    result = get_object_or_404(club.results, pk=pk)
    with explained(request, _("Thank you. An organiser will look at it.")):
        reports.dispute(club, result, acting(request), require_valid(ReasonForm(request.POST))["reason"])
    return redirect("leagues:result", club.slug, pk)


@require_POST
@organiser_required
def decide(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    report = get_object_or_404(club.reports, pk=pk)
    with explained(request):
        if "confirm" in request.POST:
            reports.confirm(report, acting(request))
        else:
            reports.dismiss(report)
    on_night = report.fixture and "night" in request.POST and report.fixture.round.get_absolute_url()
    return redirect(on_night or reverse("leagues:results", args=[club.slug]))


def _fixture_of(result: Result) -> Fixture | None:
    return Fixture.objects.filter(Q(result=result) | Q(match__result=result)).select_related("round").first()


def _visible(request: HttpRequest, club: Club) -> ResultQuerySet:
    return Result.objects.visible_to(viewer_of(request)).filter(club=club).prefetch_related(WITH_PLAYERS)
