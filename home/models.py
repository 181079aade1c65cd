from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.codes import new_key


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
