"""Some weeks of training for the sample people, who get better at it. The owner has today's still to do."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from stats.coach.reports import finished_seats
from stats.models import Slip, Workout
from stats.training import slips
from stats.training.trainers import GAMES
from stats.training.workouts import step_level

DAYS = 42
TASKS_IN_A_MINUTE = 8


def train(members: Sequence[Player], luck: random.Random) -> None:
    owner, now = members[0], timezone.now()
    for player in (member for member in members if member.user_id):
        keenness = 0.8 if player == owner else luck.uniform(0.2, 0.8)
        days_ago = [ago for ago in range(DAYS, 0, -1) if luck.random() < keenness]
        if player != owner and luck.random() < 0.7:
            days_ago.append(0)
        times = [now - timedelta(days=ago) for ago in days_ago]
        Workout.objects.bulk_create(each for game in GAMES for each in _workouts(player, game, times, luck))
        if times and (player == owner or player.kind == Player.Kind.CHILD):
            _mend_older_slips(player, times[-1])


def _workouts(player: Player, game: str, times: list[datetime], luck: random.Random) -> Iterator[Workout]:
    level, skill = 1, luck.uniform(2, 4)
    for at in times:
        common = {"player": player, "game": game, "day": timezone.localdate(at), "started_at": at}
        drill = Workout(kind=Workout.Kind.DRILL, level=level, best_level=level, **common)
        for _ in range(TASKS_IN_A_MINUTE):
            right = drill.level < luck.gauss(skill, 1.5)
            step_level(drill, right)
            drill.answered, drill.right = drill.answered + 1, drill.right + right
        yield drill
        solved, took_ms = int(luck.random() < 0.7), luck.randint(9_000, 30_000)
        yield Workout(kind=Workout.Kind.PUZZLE, answered=1, right=solved, took_ms=took_ms, **common)
        level, skill = max(1, drill.best_level - 1), skill + 0.25


def _mend_older_slips(player: Player, at: datetime) -> None:
    """Those of the latest matches are left, to be tried."""
    day = timezone.localdate(at)
    found = slips.found_at(list(finished_seats(player).order_by("-pk")[3:6]), day)
    for slip in found:
        slip.tries, slip.due_on, slip.mended_on = 1, None, day
    Slip.objects.bulk_create(found)
