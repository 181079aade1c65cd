"""A season's dates, and the club's holidays."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.guards import organiser_required
from clubs.models import Club
from clubs.views.common import page_with_form, posted
from leagues.actions import term
from leagues.forms.rounds import TimesForm
from leagues.forms.term import DayOffForm, HolidayForm
from leagues.models import Holiday
from leagues.term import evenings_of
from leagues.views.common import explained, require_valid, round_in, season_in


@page_with_form
@organiser_required
def dates(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    if removed := request.POST.get("remove"):
        with explained(request, _("The holiday is removed, and the evenings have moved up.")):
            for holiday in (each for each in season.holidays if str(each.pk) == removed):
                term.remove_holiday(holiday)
        return redirect(request.path)
    form = HolidayForm(posted(request), instance=Holiday(club=club))
    if form.is_valid():
        with explained(request, _("Saved. No evening is planned on those days.")):
            term.add_holiday(form.instance)
        return redirect(request.path)
    days_off = [day for day in map(date.fromisoformat, season.days_off) if day >= season.today]
    context = {
        "club": club,
        "season": season,
        "form": form,
        "evenings": evenings_of(season),
        "days_off": days_off,
    }
    return render(request, "leagues/dates.html", context)


@require_safe
@organiser_required
def times(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    round_ = round_in(club, pk)
    form = TimesForm(initial={"starts_at": round_.starts_at, "deadline": round_.deadline})
    return render(request, "leagues/night/times.html", {"club": club, "round": round_, "form": form})


@require_POST
@organiser_required
def day_off(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    with explained(request, _("Saved. These are the dates now.")):
        asked = require_valid(DayOffForm(request.POST))
        if asked["evening"]:
            term.cancel_evening(season, asked["evening"], asked["day"])
        else:
            term.bring_back(season, asked["day"])
    return redirect("leagues:dates", club.slug, pk)
