"""Figures that are stored for speed. All are derived from results, and only `stats.derived` writes them.

A row with no club belongs to the whole site.
"""

from django.db import models

from accounts.models import Player
from clubs.models import Club
from games.models import Result


class Tally(models.Model):
    """A player's line on one leaderboard."""

    club = models.ForeignKey(Club, null=True, on_delete=models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=16)
    variant = models.CharField(max_length=32, blank=True)  # blank: the whole game
    period = models.CharField(max_length=7, blank=True)  # "2026", "2026-12", or blank for all time
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    luck = models.BigIntegerField()  # see `stats.rates.luck_at`
    # The same three, with the matches against bots counted in.
    all_matches = models.PositiveIntegerField()
    all_wins = models.PositiveIntegerField()
    all_luck = models.BigIntegerField()

    # As they stood after the period's last rated match.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rated_matches = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["club", "game", "variant", "period", "player"], name="tally_board")]

    def __str__(self) -> str:
        return f"{self.wins} of {self.matches}"


class TableTally(models.Model):
    """How often each seat won, and how often a match had each length."""

    SEAT, LENGTH = "seat", "length"

    club = models.ForeignKey(Club, null=True, on_delete=models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=16)
    variant = models.CharField(max_length=32)
    size = models.PositiveSmallIntegerField()
    with_bots = models.BooleanField()
    measure = models.CharField(max_length=6)
    value = models.PositiveIntegerField()  # the seat, or the length

    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["club", "game", "variant", "value"], name="table_tally_variant")]

    def __str__(self) -> str:
        return f"{self.measure} {self.value}"


class RatingStep(models.Model):
    """Where one result left a player's ratings: that for its game, and that for its variant."""

    club = models.ForeignKey(Club, null=True, on_delete=models.CASCADE, related_name="+", db_index=False)
    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    mu = models.FloatField()
    sigma = models.FloatField()
    change = models.SmallIntegerField()  # of the game's rating, in the points that pages show
    variant_mu = models.FloatField()
    variant_sigma = models.FloatField()

    def __str__(self) -> str:
        return f"{self.change:+}"


class Ledger(models.Model):
    """One row: who is working on the figures, and what they were last worked out from."""

    holder = models.CharField(max_length=16, blank=True)
    held_until = models.DateTimeField(null=True)
    public_clubs = models.JSONField(default=list)  # those whose matches are in the site's figures
    # Set while a replay writes, so that one which dies halfway is made good.
    needs_rebuild = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.holder or "free"
