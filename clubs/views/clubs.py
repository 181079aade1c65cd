"""The list of clubs, founding one, and its settings."""

from django.conf import settings as site
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.models import Player
from accounts.players import account_required, viewer_of
from accounts.sorting import NameOrder
from clubs.access import clubs_of
from clubs.forms import ClubForm, NoticeForm
from clubs.guards import organiser_required, owner_required
from clubs.members import found_club
from clubs.models import Club, Membership
from clubs.views.common import page_with_form, posted


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    mine = clubs_of(viewer).order_by(NameOrder("name"), "pk")
    if viewer and viewer.kind == Player.Kind.CHILD and mine:
        return redirect(mine[0])
    public = Club.objects.filter(is_public=True).exclude(pk__in=mine).order_by(NameOrder("name"), "pk")
    page = Paginator(public, 50).get_page(request.GET.get("page"))
    return render(request, "clubs/index.html", {"mine": mine, "public": page})


@page_with_form
@account_required
def new(request: HttpRequest, player: Player) -> HttpResponse:
    if player.kind != Player.Kind.PERSON:
        raise PermissionDenied(_("Your account belongs to your club, so it cannot join or found another."))
    form = ClubForm(posted(request), initial={"time_zone": site.TIME_ZONE, "language": get_language()})
    if not form.is_valid():
        return render(request, "clubs/new.html", {"form": form})
    owned = Club.objects.filter(memberships__player=player, memberships__role=Membership.Role.OWNER)
    if club := owned.filter(name=form.cleaned_data["name"]).first():  # a double tap
        messages.info(request, _("You already have a club of that name. Here it is."))
        return redirect(club)
    if not limits.use("new club", str(player.pk)):
        return limits.too_many(request)
    return redirect(found_club(player, **form.cleaned_data))


@page_with_form
@owner_required
def settings(request: HttpRequest, club: Club) -> HttpResponse:
    # A copy, or the page's frame would show a name that was refused.
    form = ClubForm(posted(request), instance=Club.objects.get(pk=club.pk))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect(club)
    return render(request, "clubs/settings.html", {"club": club, "form": form})


@page_with_form
@organiser_required
def notice(request: HttpRequest, club: Club) -> HttpResponse:
    form = NoticeForm(posted(request), instance=Club.objects.get(pk=club.pk))
    if form.is_valid():
        form.instance.save(update_fields=["place", "notice"])
        messages.success(request, _("Saved."))
        return redirect(club)
    return render(request, "clubs/notice_form.html", {"club": club, "form": form})
