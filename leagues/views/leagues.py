"""A club's leagues, and one league over the years."""

from datetime import date
from itertools import chain

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.dates import written
from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from accounts.sorting import NameOrder, name_order
from clubs.guards import club_visible, organiser_required
from clubs.models import Club
from clubs.views.common import posted
from leagues.actions.seasons import create_season
from leagues.actions.term import skip_the_turn_of_the_year
from leagues.forms.seasons import NewLeagueForm
from leagues.models import Season
from leagues.summaries import shares_by_season
from leagues.titles import careers_of
from leagues.views.common import explained


@require_safe
@club_visible
def index(request: HttpRequest, club: Club) -> HttpResponse:
    return render(
        request,
        "leagues/index.html",
        {"club": club, "leagues": club.leagues.order_by(NameOrder("name"), "pk")},
    )


@organiser_required
def new_league(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewLeagueForm(club, posted(request))
    if not form.is_valid() or is_htmx(request):  # which asks only what the fields would come to
        return render_page_or_part(
            request, "leagues/new_league.html", "proposal", {"club": club, "form": form}
        )
    league = club.leagues.create(name=form.cleaned_data["league_name"], rotation=form.rotation())
    with explained(request, _("The season is ready.")):
        if form.cleaned_data.get("skip_new_year") and form.chosen_format != Season.Format.OPEN:
            skip_the_turn_of_the_year(club)
        season = create_season(league, form.cleaned_data["players"], **form.season_fields)
        _tell_of_a_later_start(request, season, form.cleaned_data["starts_on"])
        return redirect(season)
    if league.seasons.exists():  # only its tables are missing
        return redirect(league)
    league.delete()
    return render(request, "leagues/new_league.html", {"club": club, "form": form})


def _tell_of_a_later_start(request: HttpRequest, season: Season, asked_for: date) -> None:
    first = season.rounds.first()
    if first and (day := timezone.localdate(first.starts_at)) > asked_for:
        text = _("%(holiday)s is a holiday, so the season starts on %(day)s.")
        messages.info(
            request, text % {"holiday": written(asked_for, "long day"), "day": written(day, "long day")}
        )


@require_safe
@club_visible
def league(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    league = get_object_or_404(club.leagues, pk=pk)
    seasons = list(league.seasons.all())
    shares = shares_by_season(league, seasons)
    players = Player.objects.in_bulk({share.player for each in shares.values() for share in each})

    def champions(season: Season) -> list[Player]:
        found = [players[share.player] for share in shares[season.pk] if share.is_champion]
        return sorted(found, key=lambda player: name_order(player.name))

    context = {
        "club": club,
        "league": league,
        "seasons": [(season, champions(season)) for season in seasons],
        "careers": careers_of(chain.from_iterable(shares.values()), players),
    }
    return render(request, "leagues/league.html", context)
