"""Links into a club. Accepting a personal one moves results, so that view is in home/merging/."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.players import remember_invitation, viewer_of
from clubs import members
from clubs.access import is_member
from clubs.guards import organiser_required
from clubs.invitations import link_for
from clubs.models import Club, Invitation
from clubs.views.common import acting, membership_or_404, page_with_form


@page_with_form
@organiser_required
def invite(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        link_for(club, acting(request))
        return redirect("club_invite", club.slug)
    links = club.invitations.filter(player=None)
    context = {"club": club, "link": links.working().first(), "had_link": links.exists()}
    return render(request, "clubs/invitations/invite.html", context)


@require_POST
@organiser_required
def make_personal(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    membership = membership_or_404(club, player_id)
    if membership.player.kind != Player.Kind.NAME or membership.left_at:
        raise members.Refused(_("Only a member who is just a name can be linked to an account."))
    members.check_may_remove(membership, acting(request))  # the role goes to whoever accepts
    link_for(club, acting(request), membership.player)
    return redirect(membership)


@require_POST
@organiser_required
def revoke(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    link = club.invitations.filter(pk=pk).first()
    club.invitations.filter(pk=pk).delete()
    messages.success(request, _("That link no longer works."))
    if link and link.player_id:
        return redirect("club_member", club.slug, link.player_id)
    return redirect("club_invite", club.slug)


@page_with_form
@never_cache
def accept(request: HttpRequest, key: str) -> HttpResponse:
    link, player = Invitation.objects.working().filter(key=key, player=None).first(), viewer_of(request)
    if link is None:
        return render(request, "clubs/invitations/void.html", status=404)
    remember_invitation(request)
    if is_member(link.club_id, player):
        return redirect(link.club)
    if request.method == "POST" and player:
        try:
            members.join(link.club, player)
        except members.Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("Welcome to the club!"))
            return redirect(link.club)
    return render(request, "clubs/invitations/accept.html", {"link": link})
