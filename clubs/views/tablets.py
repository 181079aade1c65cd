"""Setting up and revoking a club's shared tablets."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.sorting import NameOrder
from clubs import tablets
from clubs.forms import TabletForm
from clubs.guards import organiser_required
from clubs.models import Club
from clubs.views.common import acting, page_with_form, posted


@page_with_form
@never_cache
@organiser_required
def index(request: HttpRequest, club: Club) -> HttpResponse:
    form, waiting = TabletForm(posted(request)), tablets.awaiting_set_up().filter(club=club)
    if form.is_valid():
        if not waiting.filter(name=form.cleaned_data["name"]).exists():  # a double tap
            club.tablets.create(name=form.cleaned_data["name"], made_by=acting(request))
        return redirect("club_tablets", club.slug)
    ready = club.tablets.with_standing().exclude(set_up_at=None).order_by(NameOrder("name"), "pk")
    context = {"club": club, "form": form, "waiting": waiting.order_by("-pk"), "ready": ready}
    return render(request, "clubs/tablet/index.html", context)


@require_POST
@organiser_required
def revoke(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    if tablet := club.tablets.filter(pk=pk).first():
        tablets.revoke(tablet)
        messages.success(request, _("“%(name)s” is no longer a tablet of the club.") % {"name": tablet.name})
    return redirect("club_tablets", club.slug)


@require_POST
@organiser_required
def keep(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """Another organiser vouches for a tablet that has stopped with its maker."""
    if club.tablets.exclude(set_up_at=None).filter(pk=pk).update(made_by=acting(request)):
        messages.success(request, _("That tablet works again."))
    return redirect("club_tablets", club.slug)


@page_with_form
@never_cache
def set_up(request: HttpRequest, key: str) -> HttpResponse:
    """Logs out whoever is logged in, so that no organiser's account is left in children's hands."""
    if request.method != "POST":
        if tablet := tablets.awaiting_set_up().filter(key=key).first():
            return render(request, "clubs/tablet/set_up.html", {"tablet": tablet})
    elif device_key := tablets.set_up(key):
        tablets.sign_out(request)
        return tablets.remember(request, redirect("tablet"), device_key)
    if tablets.tablet_of(request):
        return redirect("tablet")
    return render(request, "clubs/invitations/void.html", status=404)
