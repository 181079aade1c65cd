"""A player's matches, and the page of one result."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django_htmx.http import push_url

from accounts.heavy import heavy
from accounts.languages import in_english, labelled
from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from accounts.players import viewer_of
from clubs.access import is_member, is_organiser
from games.access import seat_of
from games.catalogue import CATALOGUE
from games.devices import family_of
from games.models import Result
from games.presets import rules_in_words
from games.tables.amended import note_on_result
from games.tables.shell import WHY_VOID
from leagues.files.writing import download
from stats.history.filters import NEWEST_FIRST
from stats.history.forms import HistoryForm, without_stale_variant
from stats.history.record import company_for, finished_match, moves_in_words, outcome_of
from stats.history.rows import rows_of, with_placings
from stats.history.sheet import history_sheet
from stats.players import visible_player, visible_players

PAGE_SIZE = 20


@heavy
@require_safe
def history(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    viewer, subject = viewer_of(request), _subject(request, pk)
    family = family_of(request)
    if subject is None:
        return (
            redirect("player_history", family[0].pk)
            if family
            else render(request, "stats/history/nobody.html")
        )
    form = HistoryForm(without_stale_variant(request.GET), subject, viewer)
    # One pass over the history gives both its length and this page.
    ids = list(form.results().order_by(*NEWEST_FIRST).values_list("pk", flat=True))
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    results = with_placings(Result.objects.filter(pk__in=list(page))).order_by(*NEWEST_FIRST)
    chosen = {name: form.data[name] for name in form.fields if form.data.get(name)}
    context = {
        "subject": subject,
        "is_mine": subject == viewer,
        "family": family if subject in (viewer, *family) else [],
        "form": form,
        "query": urlencode(chosen),
        "page": page,
        "rows": rows_of(list(results), viewer, subject),
    }
    response = render_page_or_part(request, "stats/history/list.html", "found", context)
    # A form sends its empty fields too, and they would only clutter the address.
    query = urlencode(chosen | ({"page": page.number} if page.number > 1 else {}))
    return push_url(response, f"{request.path}?{query}".rstrip("?")) if is_htmx(request) else response


@heavy
@require_safe
@in_english()
def history_csv(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    viewer, subject = viewer_of(request), _subject(request, pk)
    if subject is None:
        raise Http404
    form = HistoryForm(request.GET, subject, viewer)
    if not form.is_valid():
        faults = "\n".join(labelled(field.label, error) for field in form for error in field.errors)
        return HttpResponseBadRequest(faults, content_type="text/plain; charset=utf-8")
    return download(history_sheet(form.results().order_by(*NEWEST_FIRST), viewer, subject), "matches", "csv")


@heavy
@require_safe
def result(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = viewer_of(request)
    result = get_object_or_404(with_placings(Result.objects.visible_to(viewer)), pk=pk)
    match = finished_match(result)
    outcome = outcome_of(match) if match else None
    context = {
        "result": result,
        "row": rows_of([result], viewer, viewer)[0],
        "have_pages": set(
            visible_players(viewer).filter(placings__result=result).values_list("pk", flat=True)
        ),
        "match": match,
        "why_void": WHY_VOID[outcome.why_void] if outcome and outcome.why_void else "",
        "result_note": note_on_result(match, outcome) if match and not result.void else "",
        "changed_rules": match and rules_in_words(match.game, match.variant, match.options),
        "helped": match
        and result.gentle
        and match.seats.filter(helped=True).values_list("player", flat=True),
        "has_coach": match and CATALOGUE[match.game].coach and seat_of(match, viewer) is not None,
        "moves": moves_in_words(match, company_for(match, viewer)) if match else [],
        "is_member": result.club_id and is_member(result.club_id, viewer),
        "is_organiser": result.club_id and is_organiser(result.club_id, viewer),
    }
    return render(request, "stats/history/result.html", context)


def _subject(request: HttpRequest, pk: int | None) -> Player | None:
    return viewer_of(request) if pk is None else visible_player(pk, viewer_of(request), family_of(request))
