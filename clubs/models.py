from typing import Any, Self
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.codes import new_key
from accounts.languages import language_choices
from accounts.models import Player
from clubs import card_secrets


class Club(models.Model):
    name = models.CharField(_("name"), max_length=60)
    slug = models.SlugField(_("slug"), unique=True, max_length=70)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Of its printouts, projector, tablets and new cards.
    language = models.CharField(
        _("language"), max_length=16, choices=language_choices, default="en-gb", db_default="en-gb"
    )
    place = models.CharField(_("where the club meets"), max_length=120, blank=True)
    notice = models.CharField(_("pinned notice"), max_length=300, blank=True)
    is_public = models.BooleanField(_("public"), default=False)
    is_sample = models.BooleanField(default=False, editable=False)
    delete_leavers_after = models.PositiveSmallIntegerField(null=True, editable=False)  # months
    created_at = models.DateTimeField(_("created at"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("club"), _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner", _("owner")
        ORGANISER = "organiser", _("organiser")
        MEMBER = "member", _("member")

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)
    # Someone who has left stays on the list, archived, since results still name them.
    left_at = models.DateTimeField(null=True, blank=True)
    # Whoever was removed cannot come back by an invitation, and whoever left cannot be fetched back.
    was_removed = models.BooleanField(default=False)
    contact_email = models.EmailField(_("contact address"), blank=True)  # for organisers' eyes only
    consent_on = models.DateField(null=True, editable=False)  # the date on a parent's slip

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("club_member", args=[self.club.slug, self.player_id])


class GrantQuerySet(models.QuerySet[Any]):
    def with_standing(self) -> Self:
        """Adds `is_stopped`. What has no known maker is the club's own, and works until it is revoked."""
        organising = Membership.objects.filter(
            club=models.OuterRef("club"),
            player=models.OuterRef("made_by"),
            role__in=[Membership.Role.OWNER, Membership.Role.ORGANISER],
            left_at=None,
            player__user__is_active=True,
        )
        return self.annotate(is_stopped=models.Q(~models.Exists(organising), made_by__isnull=False))

    def working(self) -> Self:
        return self.with_standing().filter(is_stopped=False)


class Grant(models.Model):
    """A way into a club. Its maker has seen its secret, so it works only while they run the club."""

    made_by = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    objects = GrantQuerySet.as_manager()

    class Meta:
        abstract = True


class Invitation(Grant):
    """A link into a club. Revoking it deletes it."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    # A personal link works once, and whoever accepts it takes over this player's results in the club.
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    only_for = models.ForeignKey(Player, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=models.Q(player=None), name="one_open_link"),
            models.UniqueConstraint(fields=["club", "player"], name="one_personal_link"),
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("claim" if self.player_id else "invitation", args=[self.key])


class ParentLink(Grant):
    """Shows one child's evenings and progress to whoever has it. Revoking it deletes it."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="parent_links")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="parent_links")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_parent_link")]

    def __str__(self) -> str:
        return f"Link for the parents of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("parent", args=[self.key])


class Card(models.Model):
    """How a child logs in to the account that this club made. A new seed makes the printed card void."""

    club = models.ForeignKey(Club, on_delete=models.PROTECT, related_name="cards")
    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="card")
    seed = models.CharField(max_length=16, default=new_key, editable=False)
    # Behind the monkey, on the card and on tablets: a class has more children than there are monkeys.
    colour = models.PositiveSmallIntegerField(default=0)
    # Of its password's words. It changes only with the seed, so a printed card outlasts the club's language.
    language = models.CharField(max_length=16, default="en-gb", db_default="en-gb", editable=False)

    def __str__(self) -> str:
        return f"Card of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.pk, self.key])

    @property
    def key(self) -> str:
        return card_secrets.key(self.seed)

    @property
    def password(self) -> str:
        return card_secrets.password(self.seed, self.language)

    @property
    def pin(self) -> list[str]:
        return card_secrets.pin(self.seed)


class Tablet(Grant):
    """A device that the club's children share. It keeps `key` in a cookie."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="tablets")
    name = models.CharField(_("name"), max_length=40)
    # Until a device is set up this is the key of its link. Then it changes, so that the link works once.
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    set_up_at = models.DateTimeField(null=True, blank=True)
    # The latest log-in here, so that revoking the tablet can end it.
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    session_key = models.CharField(max_length=40, blank=True, editable=False)

    def __str__(self) -> str:
        return self.name
