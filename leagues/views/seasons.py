"""What an organiser does with a season."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.guards import organiser_required
from clubs.models import Club
from clubs.views.common import acting, posted
from leagues.actions import following, seasons
from leagues.forms.seasons import AdjustmentForm, EntrantsForm, SettingsForm
from leagues.models import Report, Round, Season
from leagues.night import night_of
from leagues.views.common import explained, season_in
from leagues.views.standings import standings_context


@organiser_required
def settings(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    form = SettingsForm(posted(request), instance=season_in(club, pk))
    if not form.is_valid():
        return render(request, "leagues/settings.html", {"club": club, "season": season, "form": form})
    with explained(request, _("Saved.")):
        seasons.change_season(form.instance, form.changed_fields)
        if "helped" in form.changed_data:
            seasons.give_help(season, [player.pk for player in form.cleaned_data["helped"]])
        if "league_name" in form.changed_data:
            club.leagues.filter(pk=season.league_id).update(name=form.cleaned_data["league_name"])
    return redirect(season)


@organiser_required
def entrants(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    form = EntrantsForm(season, posted(request))
    if not form.is_valid():
        return render(request, "leagues/entrants.html", {"club": club, "season": season, "form": form})
    with explained(request, _("Saved. The rounds that have not begun are planned anew.")):
        seasons.change_entrants(season, form.changes)
    return redirect(season)


@organiser_required
def adjust(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    form = AdjustmentForm(season, posted(request))
    if not form.is_valid():
        made = season.adjustments.select_related("player", "made_by")
        context = {"club": club, "season": season, "form": form, "adjustments": made}
        return render(request, "leagues/adjust.html", context)
    with explained(request, _("The points are adjusted.")):
        seasons.adjust(season, by=acting(request), **form.cleaned_data)
    return redirect(season)


@require_POST
@organiser_required
def promotions(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """Follows a correction of the season before, or with `keep` leaves the divisions as they are."""
    season, move = season_in(club, pk), "keep" not in request.POST
    with explained(request, _("They are moved. Their results go with them.") if move else _("Saved.")):
        following.settle_promotions(season, request.POST.getlist("shown"), move)
    return redirect(season)


@organiser_required
def close(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """The review, and then the closing."""
    season = season_in(club, pk)
    if request.method == "POST":
        with explained(request, _("The season is closed.")):
            seasons.close_season(season)
    if request.method == "POST" or season.closed_at:
        return redirect(season)
    context = standings_context(request, season) | {
        "under_way": [
            (each, [table.fixture for table in night_of(each, None).tables if not table.is_finished])
            for each in season.rounds.filter(status=Round.Status.BEGUN)
        ],
        "unplayed": season.rounds.filter(status=Round.Status.PLANNED).count(),
        "reports": club.reports.filter(status=Report.Status.WAITING).count(),
    }
    return render(request, "leagues/close.html", context)


@require_POST
@organiser_required
def reopen(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    with explained(request):
        seasons.reopen_season(season)
        if season.format == Season.Format.OPEN:  # closing it early brought its last day forward
            words = _("Matches count until %(day)s. To play on, change the last day under Settings.")
            messages.info(request, words % {"day": date_format(season.ends_on)})
    return redirect(season)


@require_POST
@organiser_required
def add_final(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    with explained(request):
        return redirect(seasons.add_final(season))
    return redirect(season)


@require_POST
@organiser_required
def start_next(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    with explained(request, _("The next season is ready. Its dates are under Settings.")):
        last, season = season, seasons.next_season(season)
        if last.waiting_is_a_bye and not season.waiting_is_a_bye:
            messages.info(
                request, _("Some will have to wait for a table, so it ranks by the mean and has no byes.")
            )
    return redirect(season)


@require_POST
@organiser_required
def delete(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    with explained(request, _("The season is deleted.")):
        seasons.delete_season(season)
        return redirect("leagues:index", club.slug)
    return redirect(season)
