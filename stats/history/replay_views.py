"""The replay of a finished match, and its download."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.languages import in_english
from accounts.players import View, viewer_of
from games.models import Match, Result
from games.tables import parts_for
from games.tables.amended import note_on_result
from stats.history.documents import match_document
from stats.history.frames import film, scene_at
from stats.history.naming import Names
from stats.history.record import company_for, everyone_in, finished_match, outcome_of
from stats.history.rows import with_placings


class NotInThisMatch(Exception):
    """Carries a sentence for the viewer."""


def of_finished_match(view: Callable[[HttpRequest, Result, Match], HttpResponse]) -> View:
    """The gate to all that a match kept secret: its result is there for this viewer, and it is over."""

    @heavy
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, pk: int) -> HttpResponse:
        result = get_object_or_404(with_placings(Result.objects.visible_to(viewer_of(request))), pk=pk)
        match = finished_match(result)
        if match is None:
            raise Http404
        try:
            return view(request, result, match)
        except NotInThisMatch as reason:
            context = {"result": result, "reason": reason}
            return render(request, "stats/history/no_such_move.html", context, status=404)

    return guarded


@of_finished_match
def replay(request: HttpRequest, result: Result, match: Match) -> HttpResponse:
    seat = _seat(request, match)
    move = _number(request, "move", match.move_count, _("This match has the moves 0 to %(last)d.")) or 0
    scene = scene_at(match, company_for(match, viewer_of(request)), seat, move)
    context = {
        "result": result,
        "match": match,
        "move": move,
        "scene": scene,
        "eyes": None if seat is None else scene.people[seat],
        "parts": parts_for(scene),
        "result_note": note_on_result(match, outcome_of(match)),
        "wait_scale": settings.WAIT_SCALE,
    }
    return render(request, "stats/history/replay.html", context)


@of_finished_match
def frames(request: HttpRequest, result: Result, match: Match) -> HttpResponse:
    return JsonResponse(film(match, company_for(match, viewer_of(request)), _seat(request, match)))


@of_finished_match
@in_english()
def download(request: HttpRequest, result: Result, match: Match) -> HttpResponse:
    names = Names.for_viewer(viewer_of(request), everyone_in(result, match))
    document = match_document(result, match, names)
    name = content_disposition_header(True, f"{result.game}-{result.played_on}-{result.pk}.json")
    return HttpResponse(document.model_dump_json(), "application/json", headers={"Content-Disposition": name})


def _seat(request: HttpRequest, match: Match) -> int | None:
    return _number(request, "seat", match.size - 1, _("This table has the seats 0 to %(last)d."))


def _number(request: HttpRequest, name: str, last: int, complaint: str) -> int | None:
    text = request.GET.get(name, "")
    if not text:
        return None
    if not (text.isdecimal() and len(text) < 10 and int(text) <= last):
        raise NotInThisMatch(complaint % {"last": last})
    return int(text)
