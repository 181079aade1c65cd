"""Club night: one page for a round, and what the organiser does on it."""

from collections.abc import Collection, Mapping

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget

from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from clubs.guards import member_required, organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting, posted
from leagues.actions import absences, evenings, rounds, seasons, seating
from leagues.actions.following import seat_next_stage
from leagues.evening import Evening, evening_of, minutes_left
from leagues.forms.fields import players_of
from leagues.forms.rounds import AbsenceForm, AttendanceForm, MoveForm, TimesForm
from leagues.models import Attendance, Round, Station
from leagues.night import line_up, night_of
from leagues.views.common import explained, fixture_in, is_organiser, require_valid, round_in
from leagues.views.results import waiting_reports

MOST_MOVES_NAMED = 6


@require_safe
@member_required
def night(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    seat_next_stage(round_.season)
    return show(request, club, round_, evening_of(round_.season, round_.evening))


def show(request: HttpRequest, club: Club, round_: Round, evening: Evening) -> HttpResponse:
    season, night = round_.season, night_of(round_, acting(request))
    runs_it = is_organiser(request) and round_.status != Round.Status.CLOSED
    context = {
        "club": club,
        "season": season,
        "round": round_,
        "night": night,
        "evening": evening,
        "is_current": round_ == evening.current,
        "step": evening.next_step(round_, night),
        "minutes_left": minutes_left(round_),
        "runs_it": runs_it,
        "reports": waiting_reports(request, club.reports.filter(fixture__round=round_)),
        "changes": round_.attendance_changes.select_related("player", "made_by"),
    }
    # A live update leaves the tools alone, unless another phone has moved on from their sitting.
    stage = context["stage"] = f"{round_.pk}-{runs_it}"
    has_moved_on = is_htmx(request) and request.GET.get("stage", stage) != stage
    roll = _roll_of(round_, evening)
    context["here"] = roll.attendances.count() - roll.attendances.not_expected().count()
    if runs_it and (has_moved_on or not is_htmx(request)):
        context |= {
            "attendance_form": AttendanceForm(roll),
            "move_form": MoveForm(round_),
            "newcomers": players_of(club).exclude(attendances__round=round_),
            "stations": Station.objects.filter(room__club=club),
            "out_of_order": list(round_.out_of_order.all()),
        }
    part = "whole" if has_moved_on else "live"
    response = render_page_or_part(request, "leagues/night/page.html", part, context)
    return reswap(retarget(response, "#evening"), "innerHTML") if has_moved_on else response


def _roll_of(round_: Round, evening: Evening) -> Round:
    """The last sitting has the evening's attendance, since an early leaver keeps a match that has begun."""
    return evening.ahead[-1] if evening.ahead and not round_.season.is_cup else round_


def page_of(round_: Round) -> str:
    """The evening's page follows the evening, so a sitting before or after its current one has its own."""
    if round_ == evening_of(round_.season, round_.evening).current:
        return round_.get_absolute_url()
    return reverse("leagues:round", args=[round_.season.club.slug, round_.pk])


@require_POST
@organiser_required
def attendance(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    evening = evening_of(round_.season, round_.evening)
    round_ = evening.current  # another phone may have started the next sitting
    with explained(request):
        form = AttendanceForm(_roll_of(round_, evening), request.POST)
        away_as = require_valid(form)["away_as"]
        came, before = form.came, _tables_by_player(round_)
        seasons.enter_latecomers(round_, came)
        staying = seating.change_attendance(round_, came, form.went, away_as)
        _say_who_moved(request, round_, before, came)
        for each in staying:
            if round_.season.has_stations:
                words = _("%(name)s keeps the match at %(table)s, and is in no later sitting.")
            else:
                words = _(
                    "%(name)s stays at %(table)s, which has started. "
                    "If they did not play, correct its result."
                )
            messages.warning(request, words % {"name": each.player.name, "table": each.fixture})
        if not (staying or round_.season.has_stations):
            messages.success(request, _("The tables are up to date."))
    return redirect(round_)


def _tables_by_player(round_: Round) -> dict[int, int | None]:
    """Of those who are not away."""
    present = round_.attendances.exclude(status__in=Attendance.AWAY)
    return dict(present.values_list("player", "fixture"))


def _say_who_moved(
    request: HttpRequest, round_: Round, before: Mapping[int, int | None], came: Collection[int] = ()
) -> None:
    after = _tables_by_player(round_)
    moved = [player for player in after if after[player] != before.get(player) or player in came]
    if round_.season.has_stations and round_.status == Round.Status.PLANNED:
        return  # nobody has been told a table yet, and the page shows them all
    if round_.status == Round.Status.PLANNED and len(moved) > MOST_MOVES_NAMED:
        messages.info(
            request,
            ngettext(
                "%(count)d player is at another table now.",
                "%(count)d players are at another table now.",
                len(moved),
            )
            % {"count": len(moved)},
        )
        return
    sentences = []
    no_table = _("%(name)s has a bye.") if round_.season.waiting_is_a_bye else _("%(name)s waits for a seat.")
    movers = round_.attendances.filter(player__in=moved).select_related("player", "fixture")
    for each in movers.order_by("fixture__number", "seat", "pk"):
        if each.fixture or each.status == Attendance.Status.BYE:
            words = _("%(name)s joins %(table)s.") if each.fixture else no_table
            sentences.append(words % {"name": each.player.name, "table": each.fixture})
    messages.info(request, " ".join(sentences))  # a banner each would fill a phone's screen


@organiser_required
def correct_absence(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    if round_.status == Round.Status.PLANNED:
        return redirect(round_)
    form = AbsenceForm(round_, posted(request))
    if not form.is_valid():
        return render(request, "leagues/night/absence.html", {"club": club, "round": round_, "form": form})
    with explained(request, _("Corrected. The standings follow.")):
        data = form.cleaned_data
        absences.correct_absence(form.attendance, data["status"], data["reason"], acting(request))
    return redirect(page_of(round_))


@require_POST
@organiser_required
def move(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request, _("The tables are up to date.")):
        data = require_valid(MoveForm(round_, request.POST))
        kind, target = data["to"].split(":")
        if round_.season.has_stations:
            table = round_.fixtures.filter(number=target).first() if kind == "table" else None
            if kind == "table" and table is None:
                raise Refused(_("That table has started, or is no longer there."))
            evenings.move(round_, data["player"], table)
        elif kind == "table":
            seating.move(round_, data["player"], int(target) if target else None)
        elif kind == "seat":
            seating.substitute(round_, data["player"], Player.objects.get(pk=target))
        else:
            seating.mark_away(round_, data["player"], target)
    return redirect(page_of(round_))


@require_POST
@organiser_required
def reschedule(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    form = _times_form(round_, request.POST)
    if not form.is_valid():
        return render(request, "leagues/night/times.html", {"club": club, "round": round_, "form": form})
    with explained(request, _("Saved.")):
        rounds.reschedule(round_, **form.cleaned_data)
    return redirect(round_)


def _times_form(round_: Round, data: QueryDict | None = None) -> TimesForm:
    form = TimesForm(data, initial={"starts_at": round_.starts_at, "deadline": round_.deadline})
    form.round = round_
    return form


@require_POST
@organiser_required
def start(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    with explained(request):
        if round_.season.has_stations:
            made_real = evenings.start_sitting(round_)
        else:
            before = _tables_by_player(round_)
            made_real = rounds.open_round(round_)
            _say_who_moved(request, round_, before)
        if made_real:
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
    plain = {
        "start": rounds.start_table,
        "start-without": rounds.start_without_them,
        "call-off": rounds.call_off,
    }
    with explained(request):
        if request.POST.get("line_up") not in (None, line_up(fixture, fixture.seats.all())):
            words = _("Nothing was done, since %(table)s changed while your page was open. Look at it again.")
            raise Refused(words % {"table": fixture})
        if action in plain:
            plain[action](fixture)
        elif action == "again":
            rounds.play_again(fixture, acting(request))
        elif action == "box":
            evenings.play_with_a_box(fixture, acting(request))
        elif action in ("online", "real"):
            rounds.set_online(fixture, action == "online")
        elif action in rounds.STEERING:
            rounds.steer(fixture, action)
        else:
            raise BadRequest("There is no such action.")
        return redirect(f"{page_of(fixture.round)}#table-{fixture.number}")
    return redirect(page_of(fixture.round))
