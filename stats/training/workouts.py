"""Beginning a workout, setting its tasks and judging the answers. Each step is harmless when repeated."""

from datetime import date, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Player
from clubs.access import clubs_of
from stats.models import Slip, Workout
from stats.training import slips
from stats.training.trainers import TOP_LEVEL, Task, trainer_of

Kind = Workout.Kind

DRILL_LASTS = timedelta(minutes=1)
STREAK_FOR_A_LEVEL = 2
NETWORK_GRACE_MS = 2000
LONGEST_MS = 24 * 3600 * 1000
STILL_THERE_FOR = timedelta(minutes=2)


class OutOfDate(Exception):
    """Another tab has moved the workout on."""


def today_for(player: Player | None) -> date:
    """A club's members change day at the club's midnight, and everyone else at the site's."""
    club = clubs_of(player).order_by("pk").first()
    return timezone.localdate(timezone=club.zone if club else None)


def puzzle_of(game: str, day: date) -> Task:
    """The seed comes from the site's secret key, so nobody can work out tomorrow's."""
    seed = salted_hmac("daily puzzle", f"{game} {day.isoformat()}", algorithm="sha256").digest()
    return trainer_of(game).puzzle(Random(seed))


def begin_puzzle(player: Player, game: str, today: date) -> Workout:
    return player.workouts.get_or_create(game=game, kind=Kind.PUZZLE, day=today)[0]


def begin_drill(player: Player, game: str, today: date) -> Workout:
    """Goes on with one whose minute is running. A new one warms up a level below the last one's best."""
    drills = player.workouts.filter(game=game, kind=Kind.DRILL)
    if running := drills.filter(started_at__gt=timezone.now() - DRILL_LASTS).order_by("pk").last():
        return running
    drills.filter(answered=0).delete()
    last = drills.order_by("started_at", "pk").last()
    level = max(1, last.best_level - 1) if last else 1
    return player.workouts.create(game=game, kind=Kind.DRILL, day=today, level=level, best_level=level)


def begin_slips(player: Player, game: str, today: date, slip_ids: list[int]) -> Workout:
    player.workouts.filter(game=game, kind=Kind.SLIPS, answered=0).delete()
    return player.workouts.create(game=game, kind=Kind.SLIPS, day=today, slip_ids=slip_ids)


@transaction.atomic
def go_on(workout: Workout) -> Workout:
    """Sets the next task, unless one is open. If the workout is not asking afterwards, it is over."""
    workout = _locked(workout)
    if not workout.is_asking and (task := _next_task(workout)):
        workout.task, workout.verdict, workout.set_at = task, None, timezone.now()
        workout.save()
    return workout


@transaction.atomic
def answer(workout: Workout, number: str, given: str) -> Workout:
    """`number` says which task is meant, by the answers before it. The first answer to a task stands."""
    workout = _locked(workout)
    if workout.verdict and number == str(workout.answered - 1):
        return workout
    if not workout.is_asking or number != str(workout.answered):
        raise OutOfDate
    assert workout.task is not None
    assert workout.set_at is not None
    took_ms = (timezone.now() - workout.set_at) // timedelta(milliseconds=1)
    seconds = workout.task.get("seconds")
    is_late = seconds and (not given or took_ms > 1000 * seconds + NETWORK_GRACE_MS)
    workout.verdict = trainer_of(workout.game).judge(workout.task, None if is_late else given)
    right = workout.verdict["right"]
    if workout.kind == Kind.SLIPS:
        slips.note_try(workout.slip_ids[workout.answered], right, workout.day)
    elif workout.kind == Kind.DRILL:
        step_level(workout, right)
    workout.answered += 1
    workout.right += right
    workout.took_ms = min(max(took_ms, 0), LONGEST_MS)
    workout.save()
    return workout


def step_level(drill: Workout, right: bool) -> None:
    drill.streak = drill.streak + 1 if right else 0
    if not right:
        drill.level = max(1, drill.level - 1)
    elif drill.streak % STREAK_FOR_A_LEVEL == 0:
        drill.level = min(TOP_LEVEL, drill.level + 1)
    drill.best_level = max(drill.best_level, drill.level)


def time_left(drill: Workout) -> timedelta:
    return max(timedelta(), drill.started_at + DRILL_LASTS - timezone.now())


def is_training(player: Player) -> bool:
    return player.workouts.filter(set_at__gt=timezone.now() - STILL_THERE_FOR).exists()


def _locked(workout: Workout) -> Workout:
    if found := Workout.objects.select_for_update().filter(pk=workout.pk).first():
        return found
    raise OutOfDate


def _next_task(workout: Workout) -> Task | None:
    trainer = trainer_of(workout.game)
    if workout.kind == Kind.PUZZLE:
        return None if workout.answered else puzzle_of(workout.game, workout.day)
    if workout.kind == Kind.DRILL:
        return trainer.drill(workout.level, Random()) if time_left(workout) else None
    slip = Slip.objects.filter(pk__in=workout.slip_ids[workout.answered :][:1]).first()
    return trainer.again(slip.task, Random()) if slip else None
