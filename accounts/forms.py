from typing import Any, Self

from allauth.account import forms as allauth_forms
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django import forms
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.models import AVATARS, Player, User, random_avatar
from accounts.names import (
    LONGEST_NAME,
    NAME_TAKEN,
    check_not_reserved,
    clean_name,
    is_reserved,
    login_spelling,
)
from accounts.players import GUEST_KEY, viewer_of

AS_TYPED = {"autocorrect": "off", "spellcheck": "false"}  # or a phone makes another word of a name


class AvatarPicker(forms.RadioSelect):
    template_name = "accounts/avatar_picker.html"

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> list[Any]:
        """The chosen face first, since a phone shows only the start of the strip."""
        return sorted(super().optgroups(name, value, attrs), key=lambda group: not group[1][0]["selected"])


class AvatarField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Your monkey"),
            choices=list(enumerate(AVATARS)),
            coerce=int,
            initial=random_avatar,
            required=False,
            widget=AvatarPicker,
        )

    def clean(self, value: Any) -> int:
        chosen = super().clean(value)
        if isinstance(chosen, int):
            return chosen
        return int(self.initial() if callable(self.initial) else self.initial)


class NameField(forms.CharField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": LONGEST_NAME, "dir": "auto"}

    def clean(self, value: Any) -> str:
        name = super().clean(value)
        return clean_name(name) if name else name


class SignupForm(allauth_forms.SignupForm):
    avatar = AvatarField()
    field_order = ["username", "password1", "avatar", "email"]

    def __init__(self, *args: Any, guest: Player | None = None, **kwargs: Any) -> None:
        """`guest` gets the account in place of whoever plays in this browser."""
        super().__init__(*args, **kwargs)
        self.guest = guest
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _("Other players see it, so a nickname is best.")
        self.fields["password1"].help_text = _("Eight letters or more.")
        self.fields["email"].help_text = _("Only used to reset a forgotten password.")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        self.fields["username"].widget.attrs.update(AS_TYPED)
        if guest := guest or (context.request and viewer_of(context.request)):
            self.fields["avatar"].initial = guest.avatar
            self.fields["username"].initial = "" if is_reserved(guest.name) else guest.name

    def save(self, request: HttpRequest) -> User:
        # A guest who signs up stays the same player, so their results come along.
        player = self.guest or viewer_of(request) or Player()
        # No transaction around this: it would hold SQLite's one write lock while the password is hashed.
        try:
            user: User = super().save(request)
        except IntegrityError:  # someone took the name during the hashing
            self.add_error("username", NAME_TAKEN)
            raise ImmediateHttpResponse(render(request, "account/signup.html", {"form": self})) from None
        player.user, player.kind = user, Player.Kind.PERSON
        player.name, player.avatar = self.cleaned_data["username"], self.cleaned_data["avatar"]
        player.save()
        if not self.guest:
            request.session.pop(GUEST_KEY, None)
        return user


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        self.fields["login"].widget.attrs.update(AS_TYPED)
        self.fields["password"].help_text = ""
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def clean_login(self) -> str:
        return login_spelling(self.cleaned_data["login"])


class GuestForm(forms.Form):
    name = NameField(label=_("Your name"))
    avatar = AvatarField()

    def with_monkey_of(self, player: Player | None) -> Self:
        """Whoever has a monkey keeps it, unless they pick another."""
        if player:
            self.fields["avatar"].initial = player.avatar
        return self

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_not_reserved(name)
        return name
