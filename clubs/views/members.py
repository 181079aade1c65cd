"""The list of members, and an organiser's page for each."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.sorting import name_order
from clubs import members
from clubs.children import cards_of
from clubs.forms import MemberForm, NamesForm
from clubs.guards import member_required, organiser_required, owner_required
from clubs.models import Club, Membership
from clubs.parent_links import children_of
from clubs.views.cards import sheet_address
from clubs.views.common import acting, membership_or_404, page_with_form, posted


@require_safe
@member_required
def index(request: HttpRequest, club: Club) -> HttpResponse:
    listed = club.memberships.exclude(player__kind=Player.Kind.DELETED).select_related("player")
    everyone = sorted(listed, key=lambda one: name_order(one.player.name))
    context = {
        "club": club,
        "current": [one for one in everyone if not one.left_at],
        "archived": [one for one in everyone if one.left_at],
    }
    return render(request, "clubs/members.html", context)


@page_with_form
@organiser_required
def add(request: HttpRequest, club: Club) -> HttpResponse:
    form = NamesForm(club, posted(request))
    if not form.is_valid():
        return render(request, "clubs/add.html", {"club": club, "form": form})
    added, cards = form.save()
    known = len(form.cleaned_data["names"]) - len(added)
    if added:
        messages.success(request, ngettext("Added %d member.", "Added %d members.", len(added)) % len(added))
    if known:
        words = ngettext("%d name was in the club already.", "%d names were in the club already.", known)
        messages.info(request, words % known)
    return redirect(sheet_address(club, cards)) if cards else redirect("club_members", club.slug)


@page_with_form
@never_cache
@organiser_required
def member(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    membership = membership_or_404(club, player_id)
    form = MemberForm(membership, posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect(membership)
    context = {
        "club": club,
        "member": membership,
        "form": form,
        "card": cards_of(club).filter(player__id=player_id).first(),
        "link": club.invitations.working().filter(player__id=player_id).first(),
        "may_have_parent_link": children_of(club).filter(player=membership.player).exists(),
        "may_bring_back": members.may_be_brought_back(membership),
    }
    return render(request, "clubs/member.html", context)


@require_POST
@owner_required
def set_role(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    membership, role = membership_or_404(club, player_id), request.POST.get("role", "")
    if role not in (Membership.Role.ORGANISER, Membership.Role.MEMBER):
        raise BadRequest("The role must be organiser or member.")
    members.set_role(membership, role)
    return redirect(membership)


@require_POST
@owner_required
def hand_over(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    heir = membership_or_404(club, player_id)
    members.hand_over(heir, by=acting(request))
    messages.success(request, _("%(name)s owns the club now.") % {"name": heir.player.name})
    return redirect("club_members", club.slug)


@require_POST
@organiser_required
def bring_back(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    membership = membership_or_404(club, player_id)
    members.bring_back(membership)
    messages.success(request, _("%(name)s is back in the club.") % {"name": membership.player.name})
    return redirect(membership)
