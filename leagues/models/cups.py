from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models.rounds import Fixture, Round
from leagues.models.seasons import Season


class Cup(models.Model):
    """The rules of a season that is a knock-out."""

    class Seeding(models.TextChoices):
        STANDINGS = "standings", _("Seeded by the standings")
        RATING = "rating", _("Seeded by rating")
        LOT = "lot", _("Seeded by lot")

    season = models.OneToOneField(Season, on_delete=models.CASCADE, related_name="cup")
    advance = models.PositiveSmallIntegerField(default=2)  # from each table
    seeding = models.CharField(max_length=9, choices=Seeding, default=Seeding.LOT)
    consolation = models.BooleanField(default=True)
    weekly = models.BooleanField(default=False)  # each stage begins a new evening
    in_room = models.BooleanField(default=True)  # False: at plain numbered tables

    def __str__(self) -> str:
        return str(self.season)


class Heat(models.Model):
    """A table of a cup as it was drawn. Until its stage begins, it is drawn anew from the results."""

    class Kind(models.TextChoices):
        MAIN = "main"
        CONSOLATION = "consolation"
        BYES = "byes"  # those who skip the stage

    cup = models.ForeignKey(Cup, on_delete=models.CASCADE, related_name="heats")
    stage = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=11, choices=Kind)
    number = models.PositiveSmallIntegerField()
    seeds = models.JSONField()  # of entries; null for a place that nobody took
    round = models.ForeignKey(Round, null=True, blank=True, on_delete=models.SET_NULL, related_name="heats")
    fixture = models.OneToOneField(
        Fixture, null=True, blank=True, on_delete=models.SET_NULL, related_name="heat"
    )

    class Meta:
        ordering = ["stage", "kind", "number"]
        constraints = [models.UniqueConstraint(fields=["cup", "stage", "kind", "number"], name="heat_once")]

    def __str__(self) -> str:
        return f"Stage {self.stage}, {self.kind} {self.number}"

    @property
    def is_consolation(self) -> bool:
        return self.kind == self.Kind.CONSOLATION

    @property
    def has_begun(self) -> bool:
        return self.round is not None and self.round.status != Round.Status.PLANNED
