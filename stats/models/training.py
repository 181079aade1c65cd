from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models import Seat


class Workout(models.Model):
    """One go at a drill, at the day's puzzle or at some slips. It holds the latest task, and the totals."""

    class Kind(models.TextChoices):
        PUZZLE = "puzzle", "puzzle"
        SLIPS = "slips", "slips"
        DRILL = "drill", "drill"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="workouts")
    game = models.CharField(max_length=16)
    kind = models.CharField(max_length=8, choices=Kind)
    day = models.DateField()
    started_at = models.DateTimeField(default=timezone.now)
    answered = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)

    # Of a drill, and 0 for the other kinds.
    level = models.PositiveSmallIntegerField(default=0)
    best_level = models.PositiveSmallIntegerField(default=0)
    streak = models.PositiveSmallIntegerField(default=0)

    slip_ids = models.JSONField(default=list)  # in the order in which they are asked

    task = models.JSONField(null=True)
    set_at = models.DateTimeField(null=True)
    verdict = models.JSONField(null=True)  # None until the task is answered
    took_ms = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["player", "day"], name="workouts_of_a_day")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game", "day"], condition=Q(kind="puzzle"), name="one_puzzle_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.player} on {self.day}"

    @property
    def is_asking(self) -> bool:
        return self.task is not None and self.verdict is None


class Slip(models.Model):
    """A moment of a match to try again. It is either due on some day, or mended."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="slips")
    game = models.CharField(max_length=16)
    seat = models.ForeignKey(Seat, null=True, on_delete=models.SET_NULL, related_name="slips")
    number = models.PositiveSmallIntegerField()  # among those of its seat
    task = models.JSONField()
    tries = models.PositiveSmallIntegerField(default=0)
    due_on = models.DateField(null=True)
    mended_on = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "number"], name="slip_noted_once")]

    def __str__(self) -> str:
        return f"Slip of {self.player}"
