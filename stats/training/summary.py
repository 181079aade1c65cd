"""What training has come to, for the pages that show it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count, Max, Q

from stats.models import Slip, Workout


@dataclass
class Training:
    """None of these ever goes down. It is false for someone who has never trained."""

    days: int = 0  # on which they answered anything
    levels: dict[str, int] = field(default_factory=dict)  # the best in each game that they have drilled
    mended: int = 0  # slips
    puzzles: int = 0  # solved

    def __bool__(self) -> bool:
        return self.days > 0


def training_of(player_ids: Iterable[int]) -> dict[int, Training]:
    """Has every id that was given. Three queries."""
    found = {pk: Training() for pk in player_ids}
    done = Workout.objects.filter(player__in=list(found), answered__gt=0)
    solved = Count("pk", filter=Q(kind=Workout.Kind.PUZZLE, right=1))
    for pk, days, puzzles in done.values_list("player").annotate(Count("day", distinct=True), solved=solved):
        found[pk].days, found[pk].puzzles = days, puzzles
    drills = done.filter(kind=Workout.Kind.DRILL).order_by("game")
    for pk, game, level in drills.values_list("player", "game").annotate(Max("best_level")):
        found[pk].levels[game] = level
    mended = Slip.objects.filter(player__in=list(found)).exclude(mended_on=None)
    for pk, count in mended.values_list("player").annotate(Count("pk")):
        found[pk].mended = count
    return found
