from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import Club, Tablet
from games.labels import game_choices


class Room(models.Model):
    """Where a club plays its evenings."""

    club = models.OneToOneField(Club, on_delete=models.CASCADE, related_name="room")
    minutes = models.PositiveSmallIntegerField(_("minutes for an evening"), default=60)
    own_devices = models.ManyToManyField(Player, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Room of {self.club}"


class Station(models.Model):
    """A box of one game, or a tablet that seats a whole table at any."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="stations")
    name = models.CharField(_("name"), max_length=40)
    game = models.CharField(max_length=16, choices=game_choices, blank=True)  # blank: a tablet
    seats = models.PositiveSmallIntegerField(_("seats"), default=4)
    tablet = models.OneToOneField(
        Tablet, null=True, blank=True, on_delete=models.SET_NULL, related_name="station"
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_tablet(self) -> bool:
        return not self.game


class KeptApart(models.Model):
    """Two whom no plan of an evening seats at one table. Only organisers are ever shown this."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="kept_apart")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "kept apart"
        constraints = [models.UniqueConstraint(fields=["room", "player", "other"], name="kept_apart_once")]

    def __str__(self) -> str:
        return f"{self.player} and {self.other}"
