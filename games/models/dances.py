from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.codes import new_key
from accounts.models import Player


class Routine(models.Model):
    steps = models.CharField(max_length=40, blank=True)  # card numbers: "3-17-8"
    tempo = models.PositiveSmallIntegerField()  # beats a minute

    class Meta:
        abstract = True


class SavedDance(Routine):
    """A dance on a player's shelf. Its link holds the whole dance, and so outlives this row."""

    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="dances")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.steps


class DanceRoom(Routine):
    """What a king has set. Each screen works out the beat from this and the server's clock."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    # A secret that the king's session holds too, so that a king needs no account and shows no name.
    crown = models.CharField(max_length=16, editable=False)
    step = models.PositiveSmallIntegerField(default=0)  # the one shown while the drums are silent
    starts_at = models.BigIntegerField(null=True, blank=True)  # the count-in, in milliseconds since 1970
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("floor:room", args=[self.key])
