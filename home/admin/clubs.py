from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.sorting import NameOrder
from clubs import members
from clubs.forms import ClubForm
from clubs.models import Club, Membership
from home.admin.sites import OnlyChanges


class ClubWithOwnerForm(ClubForm):
    owner = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Owner"),
        empty_label=None,
        help_text=_("A member with an account of their own, or an owner of the site."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        current = members.members_of(self.instance)
        self.initial["owner"] = current.get(role=Membership.Role.OWNER).player_id
        near = Q(pk__in=current.values("player")) | Q(user__is_superuser=True)
        able = near & Q(kind=Player.Kind.PERSON, user__is_active=True)
        self.fields["owner"].queryset = Player.objects.filter(  # type: ignore[attr-defined]
            able | Q(pk=self.initial["owner"])
        ).order_by(NameOrder("name"), "pk")


class ClubAdmin(OnlyChanges):
    form = ClubWithOwnerForm
    fields = ["name", "slug", "time_zone", "is_public", "owner", "created_at", "members", "opened_with"]
    readonly_fields = ["slug", "created_at", "members"]
    list_display = ["name", "size", "is_public", "created_at"]
    list_filter = ["is_public"]
    search_fields = ["name", "slug"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.annotate(size=Count("memberships", filter=Q(memberships__left_at=None)))

    @admin.display(description=_("members"), ordering="size")
    def size(self, club: Any) -> int:
        return int(club.size)

    @admin.display(description=_("members"))
    def members(self, club: Club) -> str:
        rows = ((one.player.translated_name, one.get_role_display()) for one in members.members_of(club))
        return format_html_join("", "<bdi>{}</bdi> ({})<br>", rows)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.save()
        if "owner" in form.changed_data:
            members.appoint_owner(obj, form.cleaned_data["owner"])
