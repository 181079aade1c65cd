"""Where an organiser sets the time for leavers, and the site's owner that for guests."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.stale_forms import StaleSafeForm
from clubs.guards import organiser_required
from clubs.models import Club
from clubs.views.common import page_with_form, posted
from home.owner import site_owner_required
from home.privacy import retention

MOST_SHOWN = 100


class MonthsForm(StaleSafeForm):
    def __init__(self, club: Club | None, data: QueryDict | None) -> None:
        super().__init__(data, initial={"months": retention.months_set(club) or 0})
        offered = retention.MONTHS_FOR_LEAVERS if club else retention.MONTHS_FOR_GUESTS
        choices = [
            (n, ngettext("After %(count)d month", "After %(count)d months", n) % {"count": n})
            for n in offered
        ]
        self.fields["months"] = forms.TypedChoiceField(
            label=_("Delete those who have left") if club else _("Delete guests who stay away"),
            choices=[(0, _("Never")), *choices],
            coerce=int,
        )


@page_with_form
@organiser_required
def leavers(request: HttpRequest, club: Club) -> HttpResponse:
    return _page(request, club, "home/privacy/leavers.html")


@page_with_form
@site_owner_required
def guests(request: HttpRequest) -> HttpResponse:
    return _page(request, None, "home/privacy/guests.html")


def _page(request: HttpRequest, club: Club | None, template: str) -> HttpResponse:
    form = MonthsForm(club, posted(request))
    if form.is_valid():
        retention.set_months(club, form.cleaned_data["months"] or None)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    first, total = retention.who_is_next(club, MOST_SHOWN)
    context = {
        "club": club,
        "form": form,
        "is_on": bool(retention.months_set(club)),
        "first": first,
        "more": total - len(first),
    }
    return render(request, template, context)
