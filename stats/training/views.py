"""A workout's page, and the three things that it asks of the server: begin, judge this, and go on."""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts import limits
from accounts.models import Player
from accounts.pages import is_htmx
from accounts.players import View, new_guest, renew_guest
from clubs import tablets
from clubs.views.common import page_with_form
from games.labels import GAME_NAMES
from games.models import Match, Seat
from stats.models import Workout
from stats.training import slips, today, trainees, workouts
from stats.training.summary import training_of
from stats.training.trainers import GAMES, BadAnswer

Kind = Workout.Kind
MS = timedelta(milliseconds=1)


def reloading_if_out_of_date(view: View) -> View:
    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except workouts.OutOfDate:
            return HttpResponseClientRefresh()

    return guarded


@page_with_form
@reloading_if_out_of_date
@trainees.with_trainee
def workout(request: HttpRequest, player: Player | None, game: str, kind: str) -> HttpResponse:
    """The page holds no task. A POST begins, and makes a guest of a visitor who is nobody yet."""
    if game not in GAMES:
        raise Http404
    if request.method != "POST":
        return _page(request, game, kind, player)
    if not (player := player or new_guest(request)):
        return limits.too_many(request)
    renew_guest(request)  # one who comes only to train never sees the front page
    day = workouts.today_for(player)
    if kind == Kind.SLIPS:
        return _step(request, workouts.begin_slips(player, game, day, slips.due(player, game, day)))
    begin = workouts.begin_puzzle if kind == Kind.PUZZLE else workouts.begin_drill
    return _step(request, begin(player, game, day))


@page_with_form
@reloading_if_out_of_date
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    """The slips of one match, for someone at this device who played in it."""
    if not (faces := trainees.at_this_device(request)):
        if request.COOKIES.get(tablets.COOKIE) or is_htmx(request):
            return trainees.ask_who(request, faces)
        return redirect_to_login(request.get_full_path())
    match = get_object_or_404(Match.objects.only("game"), pk=pk, status=Match.Status.FINISHED, game__in=GAMES)
    played = Seat.objects.filter(match=match, player__in=faces).select_related("player", "match")
    seats = {seat.player: seat for seat in played}
    if not seats:
        raise Http404
    if not (player := trainees.chosen(request, list(seats))):
        return trainees.ask_who(request, list(seats))
    game = match.game
    if request.method != "POST":
        return _page(request, game, Kind.SLIPS, player)
    day = workouts.today_for(player)
    return _step(request, workouts.begin_slips(player, game, day, slips.of_seat(seats[player], day)))


@require_POST
@reloading_if_out_of_date
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    before = _own(request, pk)
    try:
        after = workouts.answer(before, request.POST.get("number", ""), request.POST.get("answer", ""))
    except BadAnswer:
        raise BadRequest("That is no answer to this task.") from None
    context = {
        "workout": after,
        "task": after.task,
        "verdict": after.verdict,
        "is_level_up": after.level > before.level,
    }
    return render(request, f"stats/training/{after.game}_verdict.html", context)


@require_POST
@reloading_if_out_of_date
def go_on(request: HttpRequest, pk: int) -> HttpResponse:
    return _step(request, _own(request, pk))


def _own(request: HttpRequest, pk: int) -> Workout:
    return get_object_or_404(Workout, pk=pk, player__in=trainees.at_this_device(request))


def _page(request: HttpRequest, game: str, kind: str, player: Player | None) -> HttpResponse:
    answered = Workout.objects.filter(player=player, game=game, kind=kind, answered__gt=0)
    is_over = player and kind == Kind.PUZZLE and answered.filter(day=workouts.today_for(player)).exists()
    context = {
        "game": game,
        "game_name": GAME_NAMES[game],
        "kind": kind,
        "who": trainees.query_for(player),
        "starts_at_once": kind == Kind.SLIPS or is_over,  # no clock is about to run
        "wait_scale": settings.WAIT_SCALE,
    }
    return render(request, f"stats/training/{game}_page.html", context)


def _step(request: HttpRequest, workout: Workout) -> HttpResponse:
    workout = workouts.go_on(workout)
    context: dict[str, Any] = {"workout": workout, "task": workout.task}
    if not workout.is_asking:
        return render(request, "stats/training/ending.html", context | _ending(request, workout))
    context["ms_left"] = workouts.time_left(workout) // MS
    if workout.set_at and (ms := round(1000 * context["task"].get("seconds", 0))):
        context |= {"task_ms": ms, "task_ms_left": max(0, ms - (timezone.now() - workout.set_at) // MS)}
    return render(request, f"stats/training/{workout.game}_task.html", context)


def _ending(request: HttpRequest, workout: Workout) -> dict[str, Any]:
    player = workout.player
    earlier = player.workouts.filter(game=workout.game, answered__gt=0, started_at__lt=workout.started_at)
    is_best = workout.best_level > 1 and not earlier.filter(best_level__gte=workout.best_level).exists()
    offers = today.offers(player, workouts.today_for(player))
    return {
        "who": trainees.query_for(player),
        "training": training_of([player.pk])[player.pk],
        "is_best": is_best,
        "stars": range(workout.right),
        "suggested": today.suggestion(offers, workout.game),
        "club": trainees.clubs_with_a_board(request, player).first(),
    }
