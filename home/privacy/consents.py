"""The letter to parents, and the organiser's note of each slip that came back signed."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player, SiteDetails
from accounts.stale_forms import StaleSafeForm
from clubs import members
from clubs.guards import organiser_required
from clubs.models import Club, Membership
from clubs.views.common import page_with_form, posted

FIRST_YEAR = 2000  # an earlier one is a slip of the finger


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        widget = forms.DateInput({"type": "date", "max": timezone.localdate().isoformat()}, "%Y-%m-%d")
        super().__init__(required=False, widget=widget, **options)

    def validate(self, value: date | None) -> None:
        if value and value > timezone.localdate():
            raise ValidationError(_("That day is still to come."))
        if value and value.year < FIRST_YEAR:
            raise ValidationError(_("That is too long ago. Check the year."))


class ConsentsForm(StaleSafeForm):
    """A tick for each member. New ticks share one date, and each can be corrected once it is saved."""

    def __init__(self, club: Club, data: QueryDict | None) -> None:
        super().__init__(data)
        self.club = club
        self.listed = list(members.members_of(club).filter(role=Membership.Role.MEMBER))
        self.fields["signed_on"] = DayField(label=_("Date for the new ticks"), initial=timezone.localdate())
        self.fields["signed"] = AnyOfThese(
            choices=[(each.player_id, each.player.name) for each in self.listed],
            initial=[each.player_id for each in self.listed if each.consent_on],
            required=False,
        )
        for each in self.listed:
            if each.consent_on:
                label = _("Date of the consent for %(name)s") % {"name": each.player.name}
                self.fields[f"day_{each.player_id}"] = DayField(label=label, initial=each.consent_on)

    def rows(self) -> dict[str, list[dict[str, Any]]]:
        """Those with an account of their own stand apart, since most of them are grown-ups."""
        ticked = set(map(str, self["signed"].value() or ()))
        groups: dict[str, list[dict[str, Any]]] = {"children": [], "others": []}
        for each in self.listed:
            day = f"day_{each.player_id}"
            groups["others" if each.player.kind == Player.Kind.PERSON else "children"].append(
                {
                    "player": each.player,
                    "is_ticked": str(each.player_id) in ticked,
                    "day": self[day] if day in self.fields else None,
                }
            )
        return groups

    def clean(self) -> None:
        is_needed = any(self._is_ticked(each) and not each.consent_on for each in self.listed)
        if is_needed and self.cleaned_data.get("signed_on", True) is None:
            self.add_error("signed_on", _("Give the date on the slips."))

    def save(self) -> None:
        with members.locked(self.club):
            for each in self.listed:
                typed = self.cleaned_data.get(f"day_{each.player_id}")
                day = typed or each.consent_on or self.cleaned_data["signed_on"]
                day = day if self._is_ticked(each) else None
                if day != each.consent_on:
                    self.club.memberships.filter(pk=each.pk, left_at=None).update(consent_on=day)

    def _is_ticked(self, member: Membership) -> bool:
        return str(member.player_id) in self.cleaned_data.get("signed", ())


class AnyOfThese(forms.MultipleChoiceField):
    def valid_value(self, value: Any) -> bool:
        """A tick for someone who has left since the page was opened is passed over."""
        return True


@page_with_form
@never_cache
@organiser_required
def consents(request: HttpRequest, club: Club) -> HttpResponse:
    form = ConsentsForm(club, posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("club_consents", club.slug)
    children = [each for each in form.listed if each.player.kind != Player.Kind.PERSON]
    context = {"club": club, "form": form, "missing": sum(not each.consent_on for each in children)}
    return render(request, "home/privacy/consents.html", context | form.rows())


@require_safe
@organiser_required
def letter(request: HttpRequest, club: Club) -> HttpResponse:
    context = {
        "club": club,
        "details": SiteDetails.load(),
        "site_url": settings.SITE_URL,  # a laptop's address leads nowhere from a parent's home
    }
    return render(request, "home/privacy/letter.html", context)
