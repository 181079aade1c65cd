"""What an organiser does at an evening of several sittings. leagues/views/night.py draws its page."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.guards import member_required, organiser_required
from clubs.models import Club
from clubs.views.common import acting
from games import reasons
from games.models import Match
from leagues.actions import corrections, evenings, reseating, rounds
from leagues.actions.following import seat_next_stage
from leagues.evening import LAST_MINUTES, evening_of, minutes_left
from leagues.forms.results import SeenForm
from leagues.forms.rounds import StationForm
from leagues.night import only_names_winners
from leagues.views.common import explained, require_valid, round_in, season_in
from leagues.views.night import page_of, show


@require_safe
@member_required
def evening(request: HttpRequest, club: Club, pk: int, number: int) -> HttpResponse:
    season = season_in(club, pk)
    seat_next_stage(season)
    found = evening_of(season, number)
    if not found.sittings:
        raise Http404
    return show(request, club, found.current, found)


@require_POST
@organiser_required
def end(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    sitting = round_in(club, pk)
    with explained(request):
        evenings.end_evening(sitting.season, sitting.evening)
    return redirect(sitting)


@require_POST
@organiser_required
def clock(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    sitting, call = round_in(club, pk), request.POST.get("call")
    if call not in ("warn", "time", "stop"):
        raise BadRequest("There is no such call.")
    with explained(request):
        minutes = minutes_left(sitting)
        if call != "warn":
            rounds.call_time(sitting, at_once=call == "stop")
        elif minutes is None or minutes > LAST_MINUTES:  # a second phone must not give more time
            rounds.warn(sitting)
    return redirect(sitting)


@require_POST
@organiser_required
def station(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    sitting = round_in(club, pk)
    with explained(request):
        data = require_valid(StationForm(club, request.POST))
        at, works = data["station"], data["works"]
        evenings.set_working(sitting.season, sitting.evening, at, works)
        if works:
            words = _("%(station)s is back for the sittings that have not begun.")
        elif sitting.fixtures.filter(station=at, match__status=Match.Status.RUNNING).exists():
            words = _(
                "%(station)s is out after this match. Its table's menu can call time, or move to a box."
            )
        else:
            words = _("%(station)s is out for the rest of the evening.")
        messages.info(request, words % {"station": at})
    return redirect(sitting)


@require_POST
@organiser_required
def mend_winner(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """The correction of a slip of the finger, which needs no typing."""
    result = get_object_or_404(club.results, pk=pk)
    fixture, placings = reseating.table_of(result), list(result.placings.all())
    winner = next((each for each in placings if str(each.player_id) == request.POST.get("won")), None)
    if fixture is None or winner is None or not only_names_winners(result, placings):
        messages.error(request, _("Nothing was changed, since this result is not as your page showed it."))
        return redirect("leagues:result", club.slug, pk)
    with explained(request):
        rows = [
            corrections.Correction(each.pk, each.player_id, 1 if each == winner else 2, None)
            for each in placings
        ]
        if any(each.won != (each == winner) for each in placings):
            reason, seen = reasons.WRONG_WINNER, SeenForm(request.POST).seen
            notes = corrections.correct(result, rows, acting(request), reason, has_winner=True, seen=seen)
            messages.info(request, " ".join(notes))  # an empty one is not shown
    return redirect(page_of(fixture.round))
