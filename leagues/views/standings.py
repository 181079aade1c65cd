"""A season's pages for reading: its standings, the matches behind them, and certificates."""

from collections import Counter
from fractions import Fraction
from itertools import groupby
from typing import Any

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from accounts.players import viewer_of
from accounts.sorting import NameOrder
from clubs.guards import club_visible, in_club_language, member_required, organiser_required
from clubs.models import Club
from games.models import Placing, Result
from leagues import waiting
from leagues.actions.schedule import plan_quality
from leagues.cups.bracket import bracket_of
from leagues.cups.page import cup_page
from leagues.display import by_division
from leagues.models import Attendance, Round, Season
from leagues.ranking import Score, Standing
from leagues.standings import standings
from leagues.titles import leaders
from leagues.views.common import is_member, is_organiser, season_in
from leagues.views.projector import projector  # noqa: F401  (its released place)

LEADERS_SHOWN = 3


def standings_context(request: HttpRequest, season: Season, only_leaders: bool = False) -> dict[str, Any]:
    rows, players = standings(season), reverse("leagues:entrants", args=[season.club.slug, season.pk])
    return {
        "club": season.club,
        "season": season,
        "divisions": by_division(rows, players, is_member(request), LEADERS_SHOWN if only_leaders else 0),
        "leaders": leaders(rows),
        "bye": season.points_rule.bye(season.table_size),
        "my_id": getattr(viewer_of(request), "pk", None),
    }


@heavy
@require_safe
@club_visible
def season(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    if season.is_cup:
        return cup_page(request, season)
    context = standings_context(request, season)
    if not is_htmx(request):
        rounds = list(season.rounds.all())
        context |= {
            "rounds": rounds,
            "next_round": _next(rounds),
            "has_final": any(each.is_final for each in rounds),
        }
        context["evenings"] = _evenings(rounds)
        if is_organiser(request) and rounds and rounds[0].status == Round.Status.PLANNED:
            context |= {"qualities": plan_quality(season), "share": waiting.share_of_matches(season)}
    return render_page_or_part(request, "leagues/season.html", "live", context)


@heavy
@require_safe
@member_required
def plan(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    people = Attendance.objects.select_related("player")
    rounds = season.rounds.prefetch_related(
        Prefetch("fixtures__seats", people),
        Prefetch("attendances", people.filter(status=Attendance.Status.BYE), to_attr="byes"),
    )
    context = {
        "club": club,
        "season": season,
        "rounds": rounds,
        "qualities": plan_quality(season),
        "share": waiting.share_of_matches(season),
    }
    return render(request, "leagues/plan.html", context)


@heavy
@require_safe
@club_visible
def behind(request: HttpRequest, club: Club, pk: int, player_id: int) -> HttpResponse:
    """The matches behind one figure of the standings, which `show` names."""
    season = season_in(club, pk)
    rows = {row.player_id: row for row in standings(season)}
    if player_id not in rows:
        raise Http404
    row, show = rows[player_id], request.GET.get("show", "points")
    scores = [score for score in row.scores if _is_behind(score, row, show)]
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    played = Result.objects.visible_to(viewer_of(request)).prefetch_related(placings).in_order_played()
    by_result = {score.source: score for score in scores if score.kind == "match"}
    matches = [(by_result[result.pk], result) for result in played.filter(pk__in=by_result)]
    by_round = {score.source: score for score in scores if score.kind != "match"}
    context = {
        "club": club,
        "season": season,
        "row": row,
        "show": show,
        "matches": matches,
        "unplayed": [(by_round[each.number], each) for each in season.rounds.filter(number__in=by_round)],
        "level_with": [rows[each].player for each in sorted(row.level_with - {player_id})],
        "opponents": _opponents(row) if show == "opponents" else [],
        "adjustments": season.adjustments.filter(player=player_id).select_related("made_by"),
    }
    return render(request, "leagues/behind.html", context)


@heavy
@require_safe
@organiser_required
@in_club_language
def certificates(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    season = season_in(club, pk)
    rows = standings(season) if season.closed_at else []
    champions = {row.player_id for row in leaders(rows)}
    earned = [
        row
        for row in rows
        if (row.played or row.byes or row.waits) and row.player.kind != Player.Kind.DELETED
    ]
    context = {"club": club, "season": season, "rows": earned, "champions": champions}
    if season.is_cup:
        context["consoled"] = bracket_of(season).consolation_winners
    return render(request, "leagues/certificates.html", context)


def _next(rounds: list[Round]) -> Round | None:
    """An adjourned table keeps its round open, so of several under way it is the latest."""
    begun = [each for each in rounds if each.status == Round.Status.BEGUN]
    return (
        begun[-1] if begun else next((each for each in rounds if each.status == Round.Status.PLANNED), None)
    )


def _evenings(rounds: list[Round]) -> list[tuple[Round, Any]]:
    """The first round of each, and how far the evening is."""
    evenings = []
    for _number, group in groupby(rounds, lambda each: each.evening):
        sittings = list(group)
        states = {each.status for each in sittings}
        evenings.append((sittings[0], Round.Status(states.pop()) if len(states) == 1 else Round.Status.BEGUN))
    return evenings


def _is_behind(score: Score, row: Standing, show: str) -> bool:
    if show == "wins":
        return any(finish.won and finish.player == row.player_id for finish in score.table)
    if show == "head-to-head":
        return sum(finish.player in row.level_with for finish in score.table) > 1
    return score.kind == "match" or show not in ("played", "opponents")


def _opponents(row: Standing) -> list[tuple[Player, int, Fraction]]:
    """Each with the number of meetings, and their mean points in a match."""
    meetings, means = Counter(player for player, _ in row.opponents), dict(row.opponents)
    players = Player.objects.filter(pk__in=means).order_by(NameOrder("name"), "pk")
    return [(player, meetings[player.pk], means[player.pk]) for player in players]
