from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.players import remember_invitation, viewer_of
from accounts.sorting import NameOrder
from clubs.guards import organiser_required
from clubs.members import Refused
from clubs.models import Club, Invitation, Membership
from clubs.views.common import acting, membership_or_404, page_with_form
from home.merging import actions
from leagues.actions.seasons import seat_again


@page_with_form
@organiser_required
def merge(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    """Choose the other entry, see what will happen, then confirm."""
    member = club.memberships.filter(player__id=player_id).first()
    if member is None:
        raise Refused(_("That entry is no longer in the club. It may have been merged already."))
    others = club.memberships.exclude(pk=member.pk).exclude(player__kind=Player.Kind.DELETED)
    context = {
        "club": club,
        "member": member,
        "others": others.select_related("player").order_by(NameOrder("player__name"), "pk"),
    }
    chosen = request.GET.get("other", "")
    if chosen.isdecimal() and len(chosen) < 19:
        duplicate, kept = actions.duplicate_and_kept(member, membership_or_404(club, int(chosen)))
        try:
            return _merge_pair(request, club, duplicate, kept)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return render(request, "clubs/merging/choose.html", context)


def _merge_pair(request: HttpRequest, club: Club, duplicate: Membership, kept: Membership) -> HttpResponse:
    by = acting(request)
    # Who stays depends on who has an account, and that may have changed since the page was opened.
    is_stale = request.POST.get("kept", str(kept.player_id)) != str(kept.player_id)
    if is_stale:
        messages.error(request, _("Not merged yet: now the other one would stay. Please look again."))
    if request.method != "POST" or is_stale:
        actions.check_as_organiser(duplicate, kept, by)
        context = {
            "club": club,
            "duplicate": duplicate,
            "kept": kept,
            "results": club.results.filter(placings__player=duplicate.player).count(),
            "passes_role_on": actions.passes_role_on(duplicate, kept),
            "needs_consent": actions.needs_consent(kept, by),
        }
        return render(request, "clubs/merging/confirm.html", context)
    if actions.merge_or_ask(duplicate, kept, by):
        return redirect(duplicate)
    messages.success(request, _("Merged. Every result in the club has followed."))
    return redirect(kept)


@page_with_form
@never_cache
def claim(request: HttpRequest, key: str) -> HttpResponse:
    """A personal link asks an account: is this you?"""
    link, player = (
        Invitation.objects.working().exclude(player=None).filter(key=key).first(),
        viewer_of(request),
    )
    if link and link.only_for and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if link is None or link.only_for not in (None, player):
        return render(request, "clubs/invitations/void.html", status=404)
    remember_invitation(request)
    if request.method == "POST" and player and player.kind == Player.Kind.PERSON:
        try:
            return _answer(request, link, player)
        except Refused as refusal:
            messages.error(request, str(refusal))
    results = link.club.results.filter(placings__player=link.player).count()
    return render(request, "clubs/merging/claim.html", {"link": link, "results": results})


def _answer(request: HttpRequest, link: Invitation, player: Player) -> HttpResponse:
    if request.POST.get("answer") != "yes":
        link.delete()
        return redirect("clubs")
    actions.accept(link, player)
    seat_again(player)
    messages.success(request, _("Those results are yours now."))
    return redirect(link.club)
