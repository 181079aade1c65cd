from copy import copy
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.models import Player, User
from accounts.names import login_spelling
from accounts.players import check_name_is_free, player_of_user
from accounts.stale_forms import StaleSafeForm
from home.admin.sites import OnlyChanges
from home.people import deleting, renaming, seats
from home.people.forms import set_email


def _player(row: Player | User) -> Player:
    return row if isinstance(row, Player) else player_of_user(row)


class NamedForm(StaleSafeForm, forms.ModelForm):
    shown_as = NameField(label=_("Name"), help_text=_("What other players see."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = _player(self.instance)
        self.initial["shown_as"] = self.player.name

    def clean_shown_as(self) -> str:
        name: str = self.cleaned_data["shown_as"]
        renaming.check_new_name(self.player, name)
        return name


class PersonAdmin(OnlyChanges):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        players = [_player(row) for row in objs]
        words = _("%(name)s: the name, the log-in and saved dances. Results stay, without the name.")
        obstacles = list(filter(None, map(deleting.obstacle, players)))
        return [words % {"name": player.name} for player in players], {}, set(), obstacles

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        deleting.delete_person(_player(obj))


class PlayerAdmin(PersonAdmin):
    """Those without an account. The rest are under users."""

    form = NamedForm
    fields = ["shown_as", "kind", "created_at", "opened_with"]
    readonly_fields = ["kind", "created_at"]
    list_display = ["shown_name", "kind", "created_at"]
    search_fields = ["name"]

    @admin.display(description=_("name"), ordering="name")
    def shown_name(self, player: Player) -> str:
        return player.translated_name

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(kind__in=[Player.Kind.GUEST, Player.Kind.NAME])

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        renaming.rename(obj, form.cleaned_data["shown_as"])


class UserForm(NamedForm):
    username = NameField(label=_("Log-in name"))
    is_active = forms.BooleanField(
        label=_("May log in"),
        required=False,
        help_text=_("Untick it to suspend them. They are shut out at once, and leave their tables."),
    )
    is_superuser = forms.BooleanField(
        label=_("Owns the site"), required=False, help_text=_("They can do all that you can do here.")
    )

    def clean_username(self) -> str:
        name = login_spelling(self.cleaned_data["username"])
        if name != self.instance.username:
            check_name_is_free(name, own=self.player)
        return name

    def clean_is_active(self) -> bool:
        is_active: bool = self.cleaned_data["is_active"]
        is_child = self.player.kind == Player.Kind.CHILD
        if is_active and is_child and not self.player.memberships.filter(left_at=None).exists():
            raise ValidationError(
                _("This child was removed from their club. Its organiser brings them back.")
            )
        return is_active


class PasswordForm(AdminPasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)  # suspending is the way to lock someone out
        self.fields["password1"].required = self.fields["password2"].required = True


class UserAdmin(PersonAdmin, auth_admin.UserAdmin):
    form = UserForm
    change_password_form = PasswordForm
    list_display = ["username", "shown_name", "kind", "is_active", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    list_select_related = ["player"]
    search_fields = ["username", "player__name", "email"]
    fieldsets = [
        (None, {"fields": ["shown_as", "username", "email", "new_password", "is_active", "is_superuser"]}),
        (None, {"fields": ["date_joined", "last_login", "opened_with"]}),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["new_password", "date_joined", "last_login", *(["email"] if _is_child(obj) else [])]

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:  # type: ignore[override]
        form = super().get_form(request, obj, **kwargs)
        # Nobody shuts themselves out, so the site keeps an owner. A child's card is in an organiser's hands.
        fixed = ["is_active", "is_superuser"] if obj == request.user else ["is_superuser"] * _is_child(obj)
        for name in fixed:
            form.base_fields[name] = copy(form.base_fields[name])
            form.base_fields[name].disabled = True
        return form

    @admin.display(description=_("name"), ordering="player__name")
    def shown_name(self, user: User) -> str:
        return user.player.translated_name if hasattr(user, "player") else ""

    @admin.display(description=_("kind"), ordering="player__kind")
    def kind(self, user: User) -> str:
        return user.player.get_kind_display() if hasattr(user, "player") else ""

    @admin.display(description=_("New password"))
    def new_password(self, user: User) -> str:
        if _is_child(user):
            return str(_("An organiser of their club replaces their card."))
        address = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', address, _("Set a new password"))

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        if _is_child(self.get_object(request, id)):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        raise PermissionDenied

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()
        renaming.rename(form.player, form.cleaned_data["shown_as"])
        if "email" in form.changed_data:
            set_email(obj, obj.email)
        if not obj.is_active:
            seats.leave_tables(form.player)


def _is_child(user: User | None) -> bool:
    return user is not None and _player(user).kind == Player.Kind.CHILD
