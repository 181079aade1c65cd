"""A person's training in their download, their deletion, a merge and `verify`."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.models import Player
from stats.models import Slip, Workout
from stats.training.trainers import GAMES, TOP_LEVEL, BadAnswer, trainer_of


def training_data(player: Player) -> dict[str, QuerySet[Any, Any]]:
    """Without the tasks: one of them may be today's puzzle."""
    return {
        "workouts": player.workouts.values(
            "game", "kind", "day", "started_at", "answered", "right", "best_level", "took_ms"
        ),
        "slips": player.slips.values(
            "game", "task", "tries", "due_on", "mended_on", result=F("seat__match__result")
        ),
    }


def forget_training(player: Player) -> None:
    player.workouts.all().delete()
    player.slips.all().delete()


@transaction.atomic
def move_training(source: Player, target: Player) -> None:
    """Where both opened the same puzzle, the first answer stands."""
    puzzles = Workout.objects.filter(player__in=[source, target], kind=Workout.Kind.PUZZLE)
    seen, seconds = set(), []
    for pk, game, day in puzzles.order_by("-answered", "started_at", "pk").values_list("pk", "game", "day"):
        if (game, day) in seen:
            seconds.append(pk)
        seen.add((game, day))
    puzzles.filter(pk__in=seconds).delete()
    source.workouts.update(player=target)
    source.slips.update(player=target)


def faults_of_training() -> list[str]:
    of_nobody, is_drill = Q(player__kind=Player.Kind.DELETED), Q(kind=Workout.Kind.DRILL)
    checks: list[tuple[type[Workout | Slip], Q, str]] = [
        (Workout, of_nobody, "its player was deleted"),
        (Workout, Q(right__gt=F("answered")), "it has more right answers than answers"),
        (Workout, Q(kind=Workout.Kind.PUZZLE, answered__gt=1), "the puzzle was answered twice"),
        (
            Workout,
            is_drill & ~Q(level__gte=1, best_level__gte=F("level"), best_level__lte=TOP_LEVEL),
            "its level is impossible",
        ),
        (Slip, of_nobody, "its player was deleted"),
        (Slip, ~(Q(due_on=None) ^ Q(mended_on=None)), "it must be either due or mended"),
    ]
    faults = [
        f"{model.__name__} {pk}: {fault}"
        for model, is_wrong, fault in checks
        for pk in model.objects.filter(is_wrong).order_by("pk").values_list("pk", flat=True)
    ]
    slips = Slip.objects.filter(game__in=GAMES).order_by("pk").iterator()
    return faults + [f"Slip {slip.pk}: its task has no answer" for slip in slips if not _has_answer(slip)]


def _has_answer(slip: Slip) -> bool:
    trainer = trainer_of(slip.game)
    try:
        return bool(trainer.judge(slip.task, trainer.solution(slip.task))["right"])
    except (BadAnswer, LookupError, TypeError, ValueError):
        return False
