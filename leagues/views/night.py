"""Club night: one page for a round, and what the organiser does on it."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from clubs.guards import member_required, organiser_required
from clubs.models import Club
from clubs.views.common import acting
from leagues.actions import rounds, seasons, seating
from leagues.forms.fields import players_of
from leagues.forms.rounds import AttendanceForm, MoveForm, TimesForm
from leagues.models import Round
from leagues.night import night_of
from leagues.views.common import explained, fixture_in, is_organiser, require_valid, round_in
from leagues.views.results import waiting_reports

MOST_MOVES_NAMED = 6


@require_safe
@member_required
def night(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    season = round_.season
    runs_it = is_organiser(request) and round_.status != Round.Status.CLOSED
    context = {
        "club": club,
        "season": season,
        "round": round_,
        "night": night_of(round_, acting(request)),
        "runs_it": runs_it,
        "reports": waiting_reports(request, club.reports.filter(fixture__round=round_)),
    }
    if runs_it and not is_htmx(request):
        context |= {
            "attendance_form": AttendanceForm(round_),
            "move_form": MoveForm(round_),
            "times_form": TimesForm(initial={"starts_at": round_.starts_at, "deadline": round_.deadline}),
            "newcomers": players_of(club).exclude(attendances__round=round_),
        }
    return render_page_or_part(request, "leagues/night/page.html", "live", context)


@require_POST
@organiser_required
def attendance(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request, _("The tables are up to date.")):
        data = require_valid(AttendanceForm(round_, request.POST))
        here = {player.pk for player in data["here"]}
        before = _tables_by_player(round_)
        seasons.enter_latecomers(round_, here)
        seating.take_attendance(round_, here, data["away_as"])
        after = _tables_by_player(round_)
        moved = {player for player in here if after.get(player) != before.get(player)}
        if round_.status == Round.Status.BEGUN:
            _say_where_they_sit(request, round_, moved | (here - before.keys()))
        elif len(moved) > MOST_MOVES_NAMED:
            messages.info(request, _("%(count)d players are at another table now.") % {"count": len(moved)})
        else:
            _say_where_they_sit(request, round_, moved)
    return redirect(round_)


def _tables_by_player(round_: Round) -> dict[int, int]:
    return dict(round_.attendances.exclude(fixture=None).values_list("player", "fixture"))


def _say_where_they_sit(request: HttpRequest, round_: Round, players: set[int]) -> None:
    for each in round_.attendances.filter(player__in=players).select_related("player", "fixture"):
        words = _("%(name)s joins %(table)s.") if each.fixture else _("%(name)s has a bye.")
        messages.info(request, words % {"name": each.player.name, "table": each.fixture})


@require_POST
@organiser_required
def move(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request, _("The tables are up to date.")):
        data = require_valid(MoveForm(round_, request.POST))
        kind, target = data["to"].split(":")
        if kind == "table":
            seating.move(round_, data["player"], int(target) if target else None)
        elif kind == "seat":
            seating.substitute(round_, data["player"], Player.objects.get(pk=target))
        else:
            seating.mark_away(round_, data["player"], target)
    return redirect(round_)


@require_POST
@organiser_required
def reschedule(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request, _("Saved.")):
        rounds.reschedule(round_, **require_valid(TimesForm(request.POST)))
    return redirect(round_)


@require_POST
@organiser_required
def start(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request):
        if made_real := rounds.start_round(round_):
            message = _("These are real tables now, since someone at each has no account: %(tables)s.")
            messages.warning(request, message % {"tables": ", ".join(map(str, made_real))})
    return redirect(round_)


@require_POST
@organiser_required
def close(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request, _("The round is closed.")):
        rounds.close_round(round_)
        return redirect(round_.season)
    return redirect(round_)


@require_POST
@organiser_required
def steer(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    fixture, action = fixture_in(club, pk), request.POST.get("action", "")
    plain = {"start": rounds.start_table, "call-off": rounds.call_off, "again": rounds.play_again}
    with explained(request):
        if action in plain:
            plain[action](fixture)
        elif action in ("online", "real"):
            rounds.set_online(fixture, action == "online")
        elif action in rounds.STEERING:
            rounds.steer(fixture, action)
        else:
            raise BadRequest("There is no such action.")
        return redirect(f"{fixture.round.get_absolute_url()}#table-{fixture.number}")
    return redirect(fixture.round)
