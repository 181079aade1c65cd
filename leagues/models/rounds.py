from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.codes import new_key
from accounts.models import Player
from games.catalogue import CATALOGUE
from games.models import Match, Result
from games.presets import rules_in_words
from games.rules import variant_for
from leagues import variants
from leagues.models.rooms import Station
from leagues.models.seasons import Season

DOORS_OPEN = timedelta(hours=1)


class Round(models.Model):
    class Status(models.TextChoices):
        PLANNED = "planned", _("planned")
        BEGUN = "begun", _("under way")
        CLOSED = "closed", _("closed")

    class Seating(models.TextChoices):
        """Who made the tables. It matters only until the round begins."""

        PLANNER = "planner"
        BY_HAND = "by-hand"
        OUTDATED = "outdated"  # by hand, and a correction has come since

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="rounds")
    number = (
        models.PositiveSmallIntegerField()
    )  # in a season of evenings, 23 is the second one's third sitting
    evening = models.PositiveSmallIntegerField(default=0)
    sitting = models.PositiveSmallIntegerField(default=1)
    is_final = models.BooleanField(default=False)
    game = models.CharField(max_length=16)
    variant = models.CharField(max_length=32)  # a table plays the one of this family that fits its size
    starts_at = models.DateTimeField(_("starts"))
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.PLANNED)
    ends_at = models.DateTimeField(null=True, blank=True)  # of a sitting that has begun
    out_of_order = models.ManyToManyField(Station, blank=True, related_name="+")
    seating = models.CharField(max_length=8, choices=Seating, default=Seating.PLANNER)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="round_once")]

    def __str__(self) -> str:
        if self.is_final:
            return gettext("Final")
        if self.number != (self.evening or self.number):
            return gettext("Evening %(evening)d, sitting %(sitting)d") % vars(self)
        return gettext("Round %(number)d") % {"number": self.number}

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.evening = self.evening or self.number  # any other round is an evening of one sitting
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        if self.season.has_stations:
            return reverse("leagues:evening", args=[self.season.club.slug, self.season_id, self.evening])
        return reverse("leagues:round", args=[self.season.club.slug, self.pk])

    @property
    def game_label(self) -> str:
        if self.season.has_stations:
            return " · ".join(self.season.league.games)
        return variants.label(self.game, self.variant)

    @property
    def changed_rules(self) -> list[str]:
        return [] if self.season.has_stations else Fixture(round=self).changed_rules

    @property
    def add_scores(self) -> str:
        return Fixture(round=self).add_scores

    @property
    def is_near(self) -> bool:
        """Players may go to their tables."""
        return self.status != self.Status.PLANNED or self.starts_at - DOORS_OPEN <= timezone.now()

    @property
    def is_time_up(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline < timezone.now()


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def unplayed(self) -> "FixtureQuerySet":
        return self.filter(match=None, result=None, called_off=False)


class Fixture(models.Model):
    """One table of a round.

    Online it points to its match, and not to the result: so the commit that ends the match is the one that
    puts it in the standings.
    """

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="fixtures")
    number = models.PositiveSmallIntegerField()
    division = models.PositiveSmallIntegerField(default=1)
    online = models.BooleanField(default=False)
    called_off = models.BooleanField(default=False)
    plays = models.CharField(
        max_length=50, blank=True, default="", db_default=""
    )  # "game/variant"; blank: its round's
    station = models.ForeignKey(Station, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    station_name = models.CharField(
        max_length=40, blank=True, default="", db_default=""
    )  # which outlasts the station
    match = models.OneToOneField(
        Match, null=True, blank=True, on_delete=models.SET_NULL, related_name="fixture"
    )
    result = models.OneToOneField(
        Result, null=True, blank=True, on_delete=models.SET_NULL, related_name="fixture"
    )

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_once")]

    def __str__(self) -> str:
        return self.station_name or gettext("Table %(number)d") % {"number": self.number}

    @property
    def tint(self) -> str:
        """The class of its station's colour, by which a child who cannot read tells two tablets apart."""
        return f"tint-{self.station_id % 6}" if self.station_id else ""

    @property
    def game(self) -> str:
        return variants.split(self.plays)[0] or self.round.game

    @property
    def variant(self) -> str:
        """The table plays the one of this family that fits its size."""
        return variants.split(self.plays)[1] or self.round.variant

    @property
    def game_label(self) -> str:
        return variants.label(self.game, self.variant)

    @property
    def changed_rules(self) -> list[str]:
        """For the people at a real table, who have no clock anyway."""
        season = self.round.season
        variant = variant_for(self.game, self.variant, season.table_size) or self.variant
        options = season.options_for(self.game, variant)
        options.pop("clock", None)
        return rules_in_words(self.game, variant, options)

    @property
    def add_scores(self) -> str:
        return str(CATALOGUE[self.game].add_scores)

    @property
    def most_seats(self) -> int:
        largest = variants.sizes_of(self.game, self.variant)[-1]
        return min(largest, self.station.seats) if self.station else largest

    def can_seat(self, size: int) -> bool:
        return variant_for(self.game, self.variant, size) is not None

    @property
    def outcome(self) -> Result | None:
        return self.result or getattr(self.match, "result", None)

    @property
    def is_unplayed(self) -> bool:
        return not (self.match_id or self.result_id or self.called_off)


class AttendanceQuerySet(models.QuerySet["Attendance"]):
    def not_expected(self) -> "AttendanceQuerySet":
        """The opposite of `Attendance.is_expected`."""
        return self.filter(models.Q(can_come=False) | models.Q(can_come=None, status__in=Attendance.AWAY))

    def without_a_match(self) -> "AttendanceQuerySet":
        return self.filter(models.Q(fixture=None) | models.Q(fixture__called_off=True))


class Attendance(models.Model):
    """One player in one round. There is only one, so nobody is at two tables."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("playing")
        BYE = "bye", _("bye")
        EXCUSED = "excused", _("excused")
        NO_SHOW = "no-show", _("no-show")

    AWAY = (Status.EXCUSED, Status.NO_SHOW)

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="attendances")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="attendances")
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    fixture = models.ForeignKey(
        Fixture, null=True, blank=True, on_delete=models.SET_NULL, related_name="seats"
    )
    seat = models.PositiveSmallIntegerField(default=0)  # the lowest starts
    can_come = models.BooleanField(null=True, blank=True)  # the player's own word
    waiting_at = models.DateTimeField(null=True, blank=True)  # when they last waited for their online table
    pinned = models.BooleanField(db_default=False, default=False)  # moved by hand, so a new plan keeps it

    objects = AttendanceQuerySet.as_manager()

    class Meta:
        ordering = ["seat", "pk"]
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="once_in_a_round")]

    def __str__(self) -> str:
        return f"{self.player}: {self.status}"

    @property
    def is_away(self) -> bool:
        return self.status in self.AWAY

    @property
    def is_waiting(self) -> bool:
        """For a box or a tablet. It is stored as a bye, and counts as nothing."""
        return self.status == self.Status.BYE and not self.round.season.waiting_is_a_bye

    @property
    def is_expected(self) -> bool:
        return not self.is_away if self.can_come is None else self.can_come


class AttendanceChange(models.Model):
    """The log of a corrected absence or bye."""

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="attendance_changes")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    before = models.CharField(max_length=8, choices=Attendance.Status)
    after = models.CharField(max_length=8, choices=Attendance.Status)
    reason = models.CharField(max_length=300)
    made_by = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}: {self.before} to {self.after}"


class CalendarFeed(models.Model):
    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="calendar_feed")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Calendar of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:feed", args=[self.key])
