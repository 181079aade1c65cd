from django.db import models
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.labels import game_choices, variant_choices, variant_name
from games.models import Result
from leagues.models.rounds import Fixture


class Report(models.Model):
    """A member's word to the organisers: a result to confirm, or that a stored one is wrong."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DISMISSED = "dismissed"

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="reports")
    made_by = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)

    disputed = models.ForeignKey(
        Result, null=True, blank=True, on_delete=models.CASCADE, related_name="disputes"
    )
    note = models.CharField(max_length=300, blank=True)

    fixture = models.ForeignKey(
        Fixture, null=True, blank=True, on_delete=models.CASCADE, related_name="reports"
    )
    game = models.CharField(max_length=16, choices=game_choices, blank=True)
    variant = models.CharField(max_length=32, choices=variant_choices, blank=True)
    played_on = models.DateField(null=True, blank=True)
    lines = models.JSONField(default=list, blank=True)  # [player id, won, score] for each seat
    source = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["club", "source"], condition=~models.Q(source=""), name="reported_once"
            )
        ]

    def __str__(self) -> str:
        return f"Report by {self.made_by}"

    def get_variant_display(self) -> str:  # type: ignore[no-redef, unused-ignore]
        return variant_name(self.game, self.variant) if self.variant else ""
