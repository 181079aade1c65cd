"""The pages around the workouts: what to do today, the levels over time, and a club's board."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.models import Player
from accounts.players import viewer_of
from clubs.guards import member_required
from clubs.models import Club
from games.labels import GAME_NAMES
from stats.charts.kinds import MOST_POINTS, Chart, line_chart
from stats.models import Workout
from stats.training import today, trainees
from stats.training.summary import Training, training_of
from stats.training.trainers import GAMES
from stats.training.workouts import today_for


@heavy
@require_safe
@trainees.with_trainee
def home(request: HttpRequest, player: Player | None) -> HttpResponse:
    offers, context = today.offers(player, today_for(player)), _about(player)
    context["games"] = [
        (game, GAME_NAMES[game], context["training"].levels.get(game), [o for o in offers if o.game == game])
        for game in GAMES
    ]
    context["is_shared"] = len(trainees.at_this_device(request)) > 1
    context["suggested"] = today.suggestion(offers)
    context["clubs"] = trainees.clubs_with_a_board(request, player)
    context["is_viewer"] = player == viewer_of(request)  # the coach's pages need the player's own log-in
    return render(request, "stats/training/home.html", context)


@heavy
@require_safe
@trainees.with_trainee
def levels(request: HttpRequest, player: Player | None) -> HttpResponse:
    context = _about(player)
    context["charts"] = _level_charts(player)
    context["games"] = [(game, GAME_NAMES[game], context["training"].levels.get(game)) for game in GAMES]
    return render(request, "stats/training/levels.html", context)


@heavy
@require_safe
@never_cache
def board(request: HttpRequest, slug: str) -> HttpResponse:
    child = trainees.chosen(request, trainees.at_this_device(request))
    if club := trainees.clubs_with_a_board(request, child).filter(slug=slug).first():
        return _board(request, club, child)
    return _viewers_board(request, slug=slug)


@member_required
def _viewers_board(request: HttpRequest, club: Club) -> HttpResponse:
    return _board(request, club, viewer_of(request))


def _board(request: HttpRequest, club: Club, player: Player | None) -> HttpResponse:
    boards = [
        (each, GAME_NAMES[each.game], player in (*each.tried, *(solver for solver, _time in each.solved)))
        for each in today.boards(club, timezone.localdate(timezone=club.zone))
    ]
    context = {
        "club": club,
        "boards": boards,
        "trainee": player,
        "who": trainees.query_for(player),
        "has_played_all": all(has_played for _board, _name, has_played in boards),
    }
    return render(request, "stats/training/board.html", context)


def _about(player: Player | None) -> dict[str, Any]:
    return {
        "trainee": player,
        "who": trainees.query_for(player),
        "training": training_of([player.pk])[player.pk] if player else Training(),
    }


def _level_charts(player: Player | None) -> list[Chart]:
    """The best level of each day. Years of them are thinned out, counting back from the latest."""
    days: dict[str, list[tuple[date, int]]] = defaultdict(list)
    if player:
        drills = player.workouts.filter(kind=Workout.Kind.DRILL, answered__gt=0).order_by("-day")
        for game, day, level in drills.values_list("game", "day").annotate(Max("best_level")):
            days[game].append((day, level))
    return [
        line_chart(
            str(GAME_NAMES[game]),
            {_("Level"): days[game][:: 1 + len(days[game]) // MOST_POINTS]},
            _("Day"),
            _("Level"),
            _("Play for one minute, and your level shows here."),
            from_zero=True,
        )
        for game in GAMES
    ]
