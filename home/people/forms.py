from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.faces import FACE_NAMES
from accounts.forms import GuestForm
from accounts.models import Player, User
from accounts.names import fold_name
from accounts.stale_forms import StaleSafeForm
from home.people.renaming import check_new_name, rename


class ProfileForm(StaleSafeForm, GuestForm):
    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        help_text=_("Only used to reset a forgotten password."),
    )

    def __init__(self, player: Player, data: Any = None) -> None:
        email = player.user.email if player.user else ""
        super().__init__(data, initial={"name": player.name, "email": email})
        self.with_monkey_of(player)
        self.player = player
        if player.kind == Player.Kind.PERSON:
            self.fields["name"].help_text = _("You can log in with this name too.")
        else:
            del self.fields["email"]
        if player.kind == Player.Kind.CHILD:  # the club's lists must keep the name that it knows
            del self.fields["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_new_name(self.player, name)
        return name

    def save(self) -> None:
        player = self.player
        player.avatar = self.cleaned_data["avatar"]
        player.save(update_fields=["avatar"])
        rename(player, self.cleaned_data.get("name", player.name))
        if player.user and "email" in self.changed_data:
            set_email(player.user, self.cleaned_data["email"])


class FaceForm(ProfileForm):
    """For one of a family's faces, which children tell apart by the picture."""

    def __init__(self, face: Player, family: list[Player], data: Any = None) -> None:
        super().__init__(face, data)
        self.fields["name"].label, self.fields["avatar"].label = _("Name"), _("Face")
        self.siblings = [other for other in family if other != face]

    def clean_name(self) -> str:
        name = super().clean_name()
        if any(fold_name(name) == fold_name(other.name) for other in self.siblings):
            raise forms.ValidationError(_("Someone else on this device has this name."))
        return name

    def clean_avatar(self) -> int:
        avatar: int = self.cleaned_data["avatar"]
        if avatar != self.player.avatar and any(avatar == other.avatar for other in self.siblings):
            raise forms.ValidationError(_("Someone else on this device has this face."))
        return avatar

    def save(self) -> None:
        if self.cleaned_data["name"] == self.player.name == FACE_NAMES[self.player.avatar]:
            self.cleaned_data["name"] = FACE_NAMES[self.cleaned_data["avatar"]]  # a frog is not called Lion
        super().save()


def set_email(user: User, address: str) -> None:
    user.email = address.lower()
    user.save(update_fields=["email"])
    # allauth keeps addresses of its own, and would still send a reset to the old one.
    EmailAddress.objects.filter(user=user).delete()


class DeleteForm(forms.Form):
    sure = forms.BooleanField(label=_("Yes, delete it for good"))


class DeleteWithPasswordForm(DeleteForm):
    """So that nobody deletes an account that was left logged in. Misses count as failed log-ins."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    field_order = ["password", "sure"]

    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> None:
        name, password = self.request.user.get_username(), self.cleaned_data["password"]
        user = get_adapter(self.request).authenticate(self.request, username=name, password=password)
        if user != self.request.user:
            raise forms.ValidationError(_("That is not your password."))
