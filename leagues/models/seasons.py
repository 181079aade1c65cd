import secrets
from datetime import date, time
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.languages import labelled
from accounts.models import Player
from clubs.models import Club
from games import presets
from games.catalogue import CATALOGUE
from games.labels import PACE_NAMES
from games.options import options_of
from leagues import variants
from leagues.models.holidays import Holiday
from leagues.points import PointsRule


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


class League(models.Model):
    """A club's standing competition. It outlives its seasons."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="leagues")
    name = models.CharField(_("name"), max_length=60)
    rotation = models.JSONField()  # ["game/variant", …]: the rounds take them in turn

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:league", args=[self.club.slug, self.pk])

    @property
    def games(self) -> list[str]:
        return [variants.label(*variants.split(each)) for each in self.rotation]


class Season(models.Model):
    class Format(models.TextChoices):
        MIXER = "mixer", _("Mixer")
        SWISS = "swiss", _("Swiss")
        OPEN = "open", _("Open")
        EVENINGS = "evenings", _("Evenings")  # several sittings each, at the stations of the club's room
        CUP = "cup", _("Cup")  # a knock-out, in sittings too

    class Scoring(models.TextChoices):
        SHARE = "share", _("Up to 12, by the share of opponents beaten")
        WIN = "win", _("One point for a win")
        PLACES = "places", _("My own points by place")

    class Ranking(models.TextChoices):
        SUM = "sum", _("All results, added up")
        BEST = "best", _("Each player's best results")
        MEAN = "mean", _("The mean of each player's results")

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="seasons")
    previous = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="following"
    )
    name = models.CharField(_("season's name"), max_length=60)
    format = models.CharField(_("format"), max_length=8, choices=Format, default=Format.MIXER)
    starts_on = models.DateField(_("first day"))
    ends_on = models.DateField(_("last day"))
    planned_end = models.DateField(null=True, blank=True)  # the last day before closing brought it forward
    closed_at = models.DateTimeField(null=True, blank=True)

    round_count = models.PositiveSmallIntegerField(_("rounds"), default=8)
    days_between = models.PositiveSmallIntegerField(_("days between rounds"), default=7)
    days_off = models.JSONField(default=list, blank=True)  # of cancelled evenings, as 2027-01-08
    time_of_day = models.TimeField(_("time"), default=time(16))
    days_to_play = models.PositiveSmallIntegerField(_("days to play each round"), null=True, blank=True)
    sittings = models.PositiveSmallIntegerField(_("sittings in an evening"), default=1)
    match_minutes = models.PositiveSmallIntegerField(_("minutes for a match"), default=15)
    # False: whoever has no seat is waiting for a box or a tablet, which is no result and gives no points.
    waiting_is_a_bye = models.BooleanField(default=True)
    online = models.BooleanField(default=False)
    pace = models.CharField(_("pace online"), max_length=8, choices=PACE_NAMES, default="normal")
    preset = models.CharField(_("rules"), max_length=12, choices=presets.PRESET_NAMES, default=presets.NORMAL)
    own_options = models.JSONField(default=dict, blank=True)  # by game, for the preset "own"
    table_size = models.PositiveSmallIntegerField(_("players at a table"), default=4)
    max_tables = models.PositiveSmallIntegerField(_("most tables in a round"), null=True, blank=True)
    seed = models.PositiveIntegerField(default=new_seed)

    scoring = models.CharField(_("points"), max_length=8, choices=Scoring, default=Scoring.SHARE)
    place_points = models.CharField(_("points by place"), max_length=80, blank=True)  # "5 3 1.5"
    bye_points = models.DecimalField(
        _("points for a bye"), max_digits=5, decimal_places=2, null=True, blank=True
    )
    ranking = models.CharField(_("rank by"), max_length=8, choices=Ranking, default=Ranking.SUM)
    counted = models.PositiveSmallIntegerField(_("number of results"), default=5)

    divisions = models.PositiveSmallIntegerField(_("divisions"), default=1)
    moving = models.PositiveSmallIntegerField(_("players who go up and down"), default=2)
    final_size = models.PositiveSmallIntegerField(_("players at the final table"), null=True, blank=True)

    class Meta:
        ordering = ["-starts_on", "-pk"]

    def __str__(self) -> str:
        return labelled(self.league.name, self.name)

    def get_absolute_url(self) -> str:
        return reverse("leagues:season", args=[self.club.slug, self.pk])

    @property
    def club(self) -> Club:
        return self.league.club

    @property
    def has_stations(self) -> bool:
        return self.format in (self.Format.EVENINGS, self.Format.CUP)

    @property
    def is_cup(self) -> bool:
        return self.format == self.Format.CUP

    @cached_property
    def holidays(self) -> list[Holiday]:
        return list(self.club.holidays.all())

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.club.zone)

    @property
    def points_rule(self) -> PointsRule:
        for_bye = None if self.bye_points is None else Fraction(self.bye_points)
        return PointsRule(self.scoring, tuple(map(Fraction, self.place_points.split())), for_bye)

    @property
    def sizes(self) -> list[int]:
        return [size for size in variants.legal_sizes(self.league.rotation) if size <= self.table_size]

    def options_for(self, game: str, variant: str) -> dict[str, Any]:
        """The changed rules of one table. Its size picks the variant, whose own target may be the shorter."""
        by_preset = {
            presets.LITTLE_ONES: CATALOGUE[game].for_little_ones,
            presets.OWN: self.own_options.get(game),
        }
        known = options_of(game, variant)
        return {
            key: value
            for key, value in (by_preset.get(self.preset) or {}).items()
            if value in known[key].values and value != known[key].printed
        }


class EntryQuerySet(models.QuerySet["Entry"]):
    def active(self) -> "EntryQuerySet":
        """Neither withdrawn nor gone from the club."""
        return self.filter(
            withdrawn=False,
            player__memberships__club=models.F("season__league__club"),
            player__memberships__left_at=None,
        ).exclude(player__kind=Player.Kind.DELETED)


class Entry(models.Model):
    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="entries")
    division = models.PositiveSmallIntegerField(default=1)  # 1 is the top
    # What the season before gave them, so that a corrected promotion is told from an organiser's own choice.
    earned_division = models.PositiveSmallIntegerField(null=True, blank=True)
    withdrawn = models.BooleanField(default=False)
    helped = models.BooleanField(default=False)  # their seat has help at each online table
    seed = models.PositiveSmallIntegerField(null=True, blank=True)  # in a cup; 1 is the best

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class Summary(models.Model):
    """Derived, by `leagues.summaries`. It may be deleted at any time."""

    season = models.OneToOneField(Season, primary_key=True, on_delete=models.CASCADE, related_name="+")
    stamp = models.CharField(max_length=64)
    shares = models.JSONField()

    class Meta:
        verbose_name_plural = "summaries"

    def __str__(self) -> str:
        return f"Summary of {self.season}"


class Adjustment(models.Model):
    """Points given or taken by hand. One is undone by another, so that both stay on record."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    points = models.DecimalField(_("points"), max_digits=5, decimal_places=2)
    reason = models.CharField(_("reason"), max_length=300)
    made_by = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.points:+} for {self.player}"
