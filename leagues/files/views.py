from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import viewer_of
from clubs.access import is_member
from clubs.guards import club_visible, organiser_required
from clubs.models import Club
from leagues.files import exports, limits, uploads
from leagues.files.previews import PREVIEWS, Preview, to_show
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
    if request.method == "POST":
        answers = {
            key.removeprefix(ANSWER): str(v) for key, v in request.POST.items() if key.startswith(ANSWER)
        }
        if "import" in request.POST and (
            to := _store(request, PREVIEWS[kind](kept, data, club, viewer_of(request)), answers)
        ):
            uploads.discard(request, club, kind)
            return redirect(to)
        kept.answers |= answers
        uploads.remember(request, club, kind, kept)
        return redirect(f"files:preview_{kind}", club.slug, token)
    seen = PREVIEWS[kind](kept, data, club, viewer_of(request))
    context = {"club": club, "upload": kept, "preview": seen, "report": seen.report, **to_show(seen.report)}
    context["start_again"] = (
        reverse(f"files:import_{kind}", args=[club.slug]) + "?accounts" * kept.with_accounts
    )
    context["pasted"] = "" if kept.name else data.decode()
    return render(request, f"leagues/files/preview_{kind}.html", context)


def _store(request: HttpRequest, seen: Preview, answers: dict[str, str]) -> str | None:
    """Stores only what the preview showed: a changed answer gets a new preview. Gives the page to go to."""
    if not seen.report.is_clear or any(
        answers.get(q.key, q.answer) != q.answer for q in seen.report.questions
    ):
        messages.warning(request, _("Nothing was stored yet. Please look at the preview again."))
        return None
    try:
        message, next_page = seen.store()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return None
    messages.success(request, message)
    return next_page


@require_safe
@organiser_required
def template(request: HttpRequest, club: Club, kind: str, extension: str) -> HttpResponse:
    header = exports.ROSTER_HEADER if kind == "roster" else exports.RESULTS_HEADER
    return download([header], f"{kind}-template", extension)


@require_safe
@organiser_required
def roster(request: HttpRequest, club: Club, extension: str) -> HttpResponse:
    return download(exports.roster_rows(club), f"{club.slug}-roster", extension)


@require_safe
@organiser_required
def results(request: HttpRequest, club: Club, extension: str) -> HttpResponse:
    return download(exports.results_rows(club, viewer_of(request)), f"{club.slug}-results", extension)


@require_safe
@club_visible
def standings(request: HttpRequest, club: Club, pk: int, extension: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk, league__club=club)
    rows = exports.standings_rows(season, to_member=is_member(club.pk, viewer_of(request)))
    return download(rows, slugify(f"{season.league.name} {season.name} standings"), extension)
