from django.db import models
from django.utils import timezone

from accounts.dates import written
from accounts.models import Player
from clubs.access import clubs_of
from clubs.models import Club
from games.labels import GENTLE, game_choices, variant_choices, variant_name
from games.models.matches import Match


class ResultQuerySet(models.QuerySet["Result"]):
    def visible_to(self, viewer: Player | None) -> "ResultQuerySet":
        """Where every page, chart, export and API answer starts."""
        visible = models.Q(club=None) | models.Q(club__in=Club.objects.filter(is_public=True))
        if viewer:
            own = Placing.objects.filter(player=viewer).values("result")
            visible |= models.Q(club__in=clubs_of(viewer)) | models.Q(pk__in=own)
        return self.filter(visible)

    def counted_as(self, variant: str) -> "ResultQuerySet":
        """Figures by variant keep the gentle matches apart, as if they were a variant of their own."""
        return self.filter(gentle=True) if variant == GENTLE else self.filter(variant=variant, gentle=False)

    def in_order_played(self) -> "ResultQuerySet":
        return self.order_by("played_at", "order", "pk")


class Result(models.Model):
    """The places at one table. Written only through `games.results`."""

    match = models.OneToOneField(
        Match, null=True, blank=True, on_delete=models.PROTECT, related_name="result"
    )
    club = models.ForeignKey(Club, null=True, blank=True, on_delete=models.PROTECT, related_name="results")
    game = models.CharField(max_length=16, choices=game_choices)
    variant = models.CharField(max_length=32, choices=variant_choices)
    size = models.PositiveSmallIntegerField()
    length = models.PositiveIntegerField(null=True, blank=True)  # rolls or rounds

    played_at = models.DateTimeField()  # noon, where only the day is known
    played_on = models.DateField()  # in the club's time zone
    order = models.PositiveIntegerField(default=0)  # among results with the same `played_at`

    online = models.BooleanField()
    rated = models.BooleanField(default=True)  # False: marked as friendly
    with_bots = models.BooleanField(default=False)
    with_guests = models.BooleanField(default=False)
    gentle = models.BooleanField(default=False)  # with changed rules, or with help for a seat
    shared_device = models.BooleanField(default=False)
    void = models.BooleanField(default=False)
    # Names where a typed or imported result came from, so that sending it twice adds it once.
    source = models.CharField(max_length=80, blank=True)

    objects = ResultQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["played_at", "order"], name="result_order"),
            models.Index(fields=["club", "played_on"], name="result_club_day"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["club", "source"], condition=~models.Q(source=""), name="source_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()}, {written(self.played_on, 'date')}"

    def get_variant_display(self) -> str:  # type: ignore[no-redef]
        return variant_name(self.game, self.variant)


class Placing(models.Model):
    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="placings")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="placings")
    seat = models.PositiveSmallIntegerField(null=True, blank=True)  # counted from whoever started, from 0
    place = models.PositiveSmallIntegerField()  # 1, 2, 2, 4
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField()
    abandoned = models.BooleanField(default=False)

    class Meta:
        ordering = ["place", "pk"]
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="placed_once")]
        # Holds all that a player's record needs, whose rows lie scattered over the whole table.
        indexes = [models.Index(fields=["player", "result", "place", "won"], name="placing_record")]

    def __str__(self) -> str:
        return f"{self.place}. {self.player}"


class ResultChange(models.Model):
    """Who wrote a result, when and why. Derived figures are brought up to date from the pending ones."""

    class Kind(models.TextChoices):
        RECORDED = "recorded"
        CORRECTED = "corrected"
        VOIDED = "voided"
        RESTORED = "restored"
        MERGED = "merged"
        REORDERED = "reordered"  # among the results of its day
        SET_ASIDE = "set-aside"  # taken off its table in a round, which is then entered or played again

    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=10, choices=Kind)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    reason = models.CharField(max_length=300, blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    since = models.DateTimeField()  # the earliest time of play that the change touches
    pending = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["since"], condition=models.Q(pending=True), name="change_pending")]

    def __str__(self) -> str:
        return f"{self.result} {self.kind}"
