"""A club's results, members' reports, and corrections."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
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
from leagues.actions import corrections, reports, reseating
from leagues.actions.corrections import ChangedMeanwhile, Seen
from leagues.actions.day_order import results_on
from leagues.actions.reseating import AtAnotherTable
from leagues.actions.sheets import Line
from leagues.forms.results import CorrectionForm, ReasonForm, SeenForm
from leagues.log import log_of
from leagues.models import Report
from leagues.places import out_of_order, places_by_score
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
    return _result_page(request, club, pk)


def _result_page(request: HttpRequest, club: Club, pk: int, **more: Any) -> HttpResponse:
    result, seen = _with_seen(_visible(request, club), pk)
    fixture = reseating.table_of(result) if is_member(request) else None
    context = {
        "club": club,
        "result": result,
        "seasons": seasons_counting([result])[result.pk],
        "fixture": fixture or (reseating.former_table_of(result) if is_member(request) else None),
        "log": log_of(result) if is_member(request) else [],
        "reports": waiting_reports(request, result.disputes.all()),
    }
    if is_organiser(request):
        placings = list(result.placings.all())
        context |= {
            "seen": seen,
            "can_enter_again": fixture and result.void,
            "has_day_to_order": results_on(club, result.played_on).count() > 1,
            "out_of_order": out_of_order(placings),
            "by_score": _by_score(placings),
        }
    return render(request, "leagues/results/result.html", context | more)


def _with_seen(results: QuerySet[Result], pk: int) -> tuple[Result, Seen]:
    """`Seen` is read first: a change in between then counts as unseen, and is not overwritten."""
    seen = Seen.now(get_object_or_404(results.prefetch_related(None).only("pk"), pk=pk))
    return get_object_or_404(results, pk=pk), seen


def _by_score(placings: list[Placing]) -> str:
    """The query that fills the correction form with the places that the scores give."""
    scores = [placing.score for placing in placings if placing.score is not None]
    if len(scores) < len(placings):
        return ""
    places = places_by_score(placings, scores)
    return urlencode({f"place_{each.pk}": place for each, place in zip(placings, places, strict=True)})


@organiser_required
def correct(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    result, now = _with_seen(club.results.all(), pk)
    form, seen = CorrectionForm(club, result, posted(request)), SeenForm(request.POST).seen
    context = {"club": club, "result": result, "form": form, "seen": now}
    if not form.is_bound:
        form.suggest(request.GET)
    is_valid = form.is_valid()  # this also brings the fields that were left alone up to date
    try:
        corrections.check_unchanged(result, seen)
        if is_valid:
            _tell(request, _save_correction(request, result, form, seen or now))
            return redirect("leagues:result", club.slug, pk)
    except ChangedMeanwhile:
        context["unseen"] = log_of(result, after=(seen or now).change)
    except AtAnotherTable as question:
        context |= {"question": question}
    except Refused as refusal:
        form.add_error(None, str(refusal))
    context["disputes"] = result.disputes.filter(status=Report.Status.WAITING).select_related("made_by")
    return render(request, "leagues/results/correct.html", context)


def _save_correction(request: HttpRequest, result: Result, form: CorrectionForm, seen: Seen) -> list[str]:
    data = form.cleaned_data
    return corrections.correct(
        result,
        form.corrections,
        acting(request),
        data["reason"],
        data.get("played_on"),
        data.get("game"),
        has_winner=form.wants_winner,
        seen=seen,
        agreed=request.POST.get("agreed", ""),
        rated=form.wants_rated,
    )


@require_POST
@organiser_required
def set_void(request: HttpRequest, club: Club, pk: int, void: bool) -> HttpResponse:
    result, seen = get_object_or_404(club.results, pk=pk), SeenForm(request.POST).seen
    with explained(request):
        reason = require_valid(ReasonForm(request.POST))["reason"]
        try:
            _tell(request, corrections.set_void(result, void, acting(request), reason, seen))
        except ChangedMeanwhile:
            unseen = log_of(result, after=seen.change if seen else 0)
            is_still_to_do = club.results.filter(pk=pk).exclude(void=void).exists()
            return _result_page(request, club, pk, unseen=unseen, reason=reason if is_still_to_do else "")
    return redirect("leagues:result", club.slug, pk)


def _tell(request: HttpRequest, sentences: list[str]) -> None:
    messages.info(request, " ".join(sentences))  # an empty one is not shown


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
            lines = [Line(*line) for line in report.lines]
            disagreeing = reports.other_winners(report.fixture, lines) if report.fixture else []
            _tell(request, disagreeing + reports.confirm(report, acting(request)))
        else:
            reports.dismiss(report)
    on_night = report.fixture and "night" in request.POST and report.fixture.round.get_absolute_url()
    return redirect(on_night or reverse("leagues:results", args=[club.slug]))


def _visible(request: HttpRequest, club: Club) -> ResultQuerySet:
    return Result.objects.visible_to(viewer_of(request)).filter(club=club).prefetch_related(WITH_PLAYERS)
