from collections.abc import Sequence
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.codes import new_key
from accounts.models import Player
from clubs.models import Club
from games.labels import PACE_NAMES, game_choices, variant_choices, variant_name
from games.rules import rules_for
from games.rules import table as tables
from games.rules.base import Rules
from games.rules.chance import Chance
from games.rules.sharing import Devices


class Terms(models.Model):
    """What the players have agreed to play. A rematch keeps every field that stands here."""

    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    variant = models.CharField(_("variant"), max_length=32, choices=variant_choices)
    options = models.JSONField(default=dict, blank=True)  # those that the catalogue declares
    size = models.PositiveSmallIntegerField()
    pace = models.CharField(max_length=8, choices=PACE_NAMES, default="normal")
    rated = models.BooleanField(_("rated"), default=True)
    club = models.ForeignKey(
        Club, null=True, blank=True, on_delete=models.PROTECT, related_name="matches", verbose_name=_("club")
    )

    class Meta:
        abstract = True

    @property
    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}


class Match(Terms):
    """A table, from its opening to its last move."""

    class Status(models.TextChoices):
        OPEN = "open", _("waiting for players")
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        CLOSED = "closed", _("closed before the start")

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    watch_key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    code = models.CharField(max_length=6, blank=True)

    rules_version = models.PositiveSmallIntegerField()
    listed = models.BooleanField(default=False)
    guided = models.BooleanField(default=False)
    # A league's table: its seats and their order are given, and only an organiser steers it.
    is_fixture = models.BooleanField(default=False)
    host = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    # While the table waits. None: the host is away, and anyone seated may start. See games/live/hosts.py.
    host_seen_at = models.DateTimeField(null=True, blank=True, default=timezone.now, editable=False)
    host_changed = models.BooleanField(default=False, editable=False)  # the first one left
    rematch = models.OneToOneField("self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    with_guests = models.BooleanField(default=False)

    # The set-up, and the moves after it, are the record. `state` is only where they have led.
    starter = models.PositiveSmallIntegerField(null=True, blank=True)  # None: drawn by lot
    setup_chance = models.JSONField(default=list, blank=True)
    state = models.TextField(blank=True)
    minds = models.TextField(blank=True)
    move_count = models.PositiveIntegerField(_("move count"), default=0)
    last_move_at = models.BigIntegerField(default=0)
    # Milliseconds since 1970. `epoch` is when the match's own time was zero; downtime moves it on.
    epoch = models.BigIntegerField(default=0)
    due_at = models.BigIntegerField(null=True, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("match"), _("matches")
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="match_due"),
            models.Index(fields=["status"], name="match_status"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=models.Q(status="open"), name="open_code_once")
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} ({self.key})"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    def get_variant_display(self) -> str:  # type: ignore[no-redef]
        return variant_name(self.game, self.variant)

    @property
    def topics(self) -> list[str]:
        """The news that pages showing this table listen to."""
        lobby = [f"club.{self.club_id}"] if self.club_id else ["lobby"] if self.listed else []
        return [f"table.{self.pk}", *lobby]

    @property
    def host_is_away(self) -> bool:
        return self.host_id is not None and self.host_seen_at is None

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.game, self.rules_version)

    def set_up(self, seats: Sequence["Seat"], chance: Chance) -> tables.Table[Any]:
        """The table before the first move: with fresh chance to play, and with the stored one to replay."""
        holders: list[tables.Holder] = ["bot" if seat.player.is_bot else "person" for seat in seats]
        seating = {"devices": devices_of(seats), "helped": [seat.number for seat in seats if seat.helped]}
        options = self.options | {name: value for name, value in seating.items() if value}
        return tables.set_up(self.rules, self.variant, self.pace, holders, self.starter, chance, options)


class Seat(models.Model):
    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="seats")
    seen = models.PositiveIntegerField(default=0)  # the last move that this seat was shown; it only grows
    device = models.CharField(max_length=32, blank=True, editable=False)  # see games/devices.py
    helped = models.BooleanField(default=False)
    here_at = models.DateTimeField(null=True, blank=True, editable=False)  # see games/live/presence.py
    skips_rematch = models.BooleanField(default=False, editable=False)  # so no seat is held there

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_taken_once"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_each"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number + 1}"


def devices_of(seats: Sequence[Seat]) -> Devices:
    """As the rules take them, which is not at all unless two seats share one."""
    first_on: dict[str | int, int] = {}
    devices = tuple(first_on.setdefault(seat.device or seat.number, seat.number) for seat in seats)
    return devices if len(first_on) < len(seats) else ()


class Removal(models.Model):
    """The host sent this player away from the table, and they stay away until the host lets them back."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="removals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="removed_once")]

    def __str__(self) -> str:
        return f"{self.player} removed from {self.match}"


class FormerLinks(models.Model):
    """Keys that the host has replaced. They still lead those who have a seat, whose open pages hold them."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="former_links")
    key = models.CharField(max_length=16, unique=True, editable=False)
    watch_key = models.CharField(max_length=16, unique=True, editable=False)
    replaced_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "former links"

    def __str__(self) -> str:
        return f"Former links of {self.match}"


class Move(models.Model):
    class By(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        STAND_IN = "stand-in"
        CLOCK = "clock"
        ORGANISER = "organiser"

    # The constraint below is this column's index.
    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    made_by = models.CharField(max_length=9, choices=By)
    at = models.BigIntegerField()  # milliseconds since the match began
    move = models.JSONField()
    chance = models.JSONField(blank=True)
    events = models.JSONField(blank=True)  # what everyone at the table saw happen

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="move_once")]

    def __str__(self) -> str:
        return f"Move {self.number}"


class Heartbeat(models.Model):
    """One row: when a server last had clocks running. None while no clock runs."""

    at = models.BigIntegerField(null=True)
    hold_ms = models.IntegerField(db_default=0, default=0)  # all clocks stand still this much longer
    # By match: the downtime that its deadlines have yet to be moved by, since its row was locked.
    owed_ms = models.JSONField(db_default={}, default=dict)

    def __str__(self) -> str:
        return str(self.at)
