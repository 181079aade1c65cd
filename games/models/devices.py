from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from clubs.models import Tablet

CHECK_IN_LASTS = timedelta(hours=2)  # for children who walk off


class DevicePlayerQuerySet(models.QuerySet["DevicePlayer"]):
    def working(self) -> Self:
        """What ends an account's log-ins ends these too: a new password or card, a removal, a suspension."""
        since_last_lock = Q(player__user__locked_out_at=None) | Q(player__user__locked_out_at__lt=F("since"))
        return self.filter(
            Q(player__kind__in=(Player.Kind.GUEST, Player.Kind.NAME))
            | (Q(player__user__is_active=True) & since_last_lock),
            Q(tablet=None) | Q(since__gt=timezone.now() - CHECK_IN_LASTS),
        )


class DevicePlayer(models.Model):
    """Someone who plays on a device without a log-in: a family's face, or a child checked in on a tablet."""

    device = models.CharField(max_length=32, editable=False)  # see games/devices.py
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="on_devices")
    tablet = models.ForeignKey(
        Tablet, null=True, blank=True, on_delete=models.CASCADE, related_name="check_ins"
    )
    since = models.DateTimeField(default=timezone.now)

    objects = DevicePlayerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "player"], name="once_on_a_device")]

    def __str__(self) -> str:
        return f"{self.player} on a device"
