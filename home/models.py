from datetime import date, timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.codes import new_key
from accounts.models import Player
from clubs.models import Club


class SignupRule(models.Model):
    """One row at most. Without it, anyone may sign up."""

    invitation_only = models.BooleanField(
        _("by invitation only"),
        default=False,
        help_text=_("Signing up then takes a club's invitation, or the link below. Guests can still play."),
    )
    key = models.CharField(max_length=16, default=new_key, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("sign-up")

    def __str__(self) -> str:
        return str(_("By invitation only") if self.invitation_only else _("Open to all"))

    @property
    def invitation_path(self) -> str:
        return reverse("account_signup", query={"invitation": self.key})


class DeletionNotice(models.Model):
    """The last weeks of a club's leaver or, without a club, of a guest. See home/privacy/retention.py."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="deletion_notices")
    club = models.ForeignKey(Club, null=True, on_delete=models.CASCADE, related_name="+")
    days_left = models.PositiveSmallIntegerField()
    counted_on = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "club"], name="one_notice_for_a_leaver"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(club=None), name="one_notice_for_a_guest"
            ),
        ]

    def __str__(self) -> str:
        return f"Notice for {self.player}"

    @property
    def ends_on(self) -> date:
        return self.counted_on + timedelta(self.days_left)
