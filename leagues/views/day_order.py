"""Putting one day's results in the order in which they were played."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from clubs.guards import organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import acting, page_with_form, posted
from leagues.actions.day_order import reorder, results_on
from leagues.forms.results import DayOrderForm
from leagues.views.results import WITH_PLAYERS


@page_with_form
@organiser_required
def day_order(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    result = get_object_or_404(club.results, pk=pk)
    day = result.played_on
    results = list(results_on(club, day).prefetch_related(WITH_PLAYERS))
    form = DayOrderForm(results, posted(request))
    context = {"club": club, "result": result, "form": form}
    if form.is_valid():
        try:
            reorder(club, day, form.positions, acting(request), form.cleaned_data["reason"], form.shown)
            messages.success(request, _("Saved. The ratings follow this order."))
            return redirect(request.path)
        except Refused as refusal:
            typed = {f"position_{pk}": position for pk, position in form.positions.items()}
            fresh = DayOrderForm(results)
            fresh.initial = typed | {"reason": form.cleaned_data["reason"]}
            was = dict(enumerate(form.shown))
            changed = [each.pk for at, each in enumerate(results) if was.get(at) != each.pk]
            context |= {"form": fresh, "refusal": str(refusal), "changed": changed}
    return render(request, "leagues/results/day_order.html", context)
