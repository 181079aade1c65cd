from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.commands import Answer, CommandFailed, call_apart
from accounts.heavy import stopped_page
from accounts.languages import in_english
from accounts.models import Player
from accounts.players import viewer_of
from clubs.access import is_member
from clubs.guards import club_visible, member_required, organiser_required
from clubs.models import Club
from games.results import announce
from leagues.files import exports, limits, previews, progress, uploads
from leagues.files.previews import PREVIEWS
from leagues.files.report import Refused
from leagues.files.writing import download
from leagues.models import Season

ANSWER = "answer:"


@require_safe
@organiser_required
def index(request: HttpRequest, club: Club) -> HttpResponse:
    return render(request, "leagues/files/index.html", {"club": club})


@require_http_methods(["GET", "HEAD", "POST"])
@organiser_required
def upload(request: HttpRequest, club: Club, kind: str) -> HttpResponse:
    if request.method == "POST":
        form = PREVIEWS[kind].form(request.POST, request.FILES)
    else:
        form = PREVIEWS[kind].form(initial={"accounts": "accounts" in request.GET})
    if form.is_valid():
        given = form.cleaned_data
        kept = uploads.keep(request, club, kind, given["name"], given["data"], given.get("accounts", False))
        return redirect(f"files:preview_{kind}", club.slug, kept.token)
    context = {"club": club, "form": form, "max_bytes": limits.MAX_BYTES, "max_rows": limits.MAX_ROWS}
    return render(request, f"leagues/files/upload_{kind}.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@organiser_required
def preview(request: HttpRequest, club: Club, kind: str, token: str) -> HttpResponse:
    found = uploads.find(request, club, kind, token)
    if found is None:
        messages.info(request, _("That file has been imported already, or has waited too long."))
        return redirect(f"files:import_{kind}", club.slug)
    kept, data = found
    given, is_heavy = (kind, kept, data, club, viewer_of(request)), limits.is_heavy(data)
    if request.method == "POST":
        answers = {
            key.removeprefix(ANSWER): str(v) for key, v in request.POST.items() if key.startswith(ANSWER)
        }
        if "import" in request.POST:
            try:
                message, next_page = _call(request, club, is_heavy, previews.store, *given, answers)
            except Refused as refusal:
                messages.error(request, str(refusal))
            except CommandFailed as failure:
                message = _("The import did not finish. %(cause)s Try again, or split the file.")
                messages.error(request, message % {"cause": failure})
            else:
                announce(club.pk)  # for a process apart, which cannot
                uploads.discard(request, club, kind)
                messages.success(request, message)
                return redirect(next_page)
        kept.answers |= answers
        uploads.remember(request, club, kind, kept)
        return redirect(f"files:preview_{kind}", club.slug, token)
    try:
        context = _call(request, club, is_heavy, previews.look, *given)
    except CommandFailed as failure:
        advice = _("If it happens again, split the file, and import each part.")
        return stopped_page(request, str(failure), advice)
    context |= {
        "club": club,
        "upload": kept,
        "start_again": reverse(f"files:import_{kind}", args=[club.slug]) + "?accounts" * kept.with_accounts,
        "pasted": "" if kept.name else data.decode(),
    }
    return render(request, f"leagues/files/preview_{kind}.html", context)


def _call(
    request: HttpRequest, club: Club, is_heavy: bool, function: Callable[..., Answer], *arguments: Any
) -> Answer:
    if not is_heavy:
        return function(*arguments)
    note = uploads.progress_note(request, club)
    progress.write(note, _("Getting ready"))
    try:
        return call_apart(progress.noting, note, function, *arguments)
    finally:
        with suppress(OSError):  # Windows cannot remove it while it is being read. It is then cleared later.
            note.unlink()


@require_safe
@never_cache
@organiser_required
def how_far(request: HttpRequest, club: Club) -> HttpResponse:
    return JsonResponse(progress.read(uploads.progress_note(request, club)))


@require_safe
@organiser_required
@in_english()
def template(request: HttpRequest, club: Club, kind: str, extension: str) -> HttpResponse:
    header = exports.ROSTER_HEADER if kind == "roster" else exports.RESULTS_HEADER
    return download([header], f"{kind}-template", extension)


@require_safe
@organiser_required
@in_english()
def roster(request: HttpRequest, club: Club, extension: str) -> HttpResponse:
    return download(exports.roster_rows(club), f"{club.slug}-roster", extension)


@require_safe
@organiser_required
def results(request: HttpRequest, club: Club, extension: str) -> HttpResponse:
    is_heavy = club.results.count() > limits.LIGHT_RESULTS
    try:
        return _call(request, club, is_heavy, _results_file, club, viewer_of(request), extension)
    except CommandFailed as failure:
        return stopped_page(request, str(failure))


def _results_file(club: Club, viewer: Player | None, extension: str) -> HttpResponse:
    return download(exports.results_rows(club, viewer), f"{club.slug}-results", extension)


@require_safe
@club_visible
@in_english()
def standings(request: HttpRequest, club: Club, pk: int, extension: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk, league__club=club)
    rows = exports.standings_rows(season, to_member=is_member(club.pk, viewer_of(request)))
    return download(rows, slugify(f"{season.league.name} {season.name} standings"), extension)


@require_safe
@member_required
@in_english()
def plan(request: HttpRequest, club: Club, pk: int, extension: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk, league__club=club)
    return download(exports.plan_rows(season), slugify(f"{season.league.name} {season.name} plan"), extension)
