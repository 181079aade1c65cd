"""One's own profile, data and account, and the same for those whom a club keeps."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.languages import in_english
from accounts.models import Player
from accounts.pages import on_this_site
from accounts.players import GUEST_KEY, account_required, guest_in, player_required
from clubs.children import is_kept_by
from clubs.guards import organiser_required
from clubs.members import Refused
from clubs.models import Club
from clubs.views.common import membership_or_404, page_with_form, posted
from home.merging.guests import Belongings
from home.people import deleting
from home.people.export import data_of
from home.people.forms import DeleteForm, DeleteWithPasswordForm, ProfileForm


@page_with_form
@player_required
def profile(request: HttpRequest, player: Player) -> HttpResponse:
    form = ProfileForm(player, posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form, "left": _left_by_guest(request, player)})


@page_with_form
@never_cache
@account_required
def guest_matches(request: HttpRequest, player: Player) -> HttpResponse:
    """Asked, not assumed: the guest on a shared device may have been someone else."""
    left, onward = _left_by_guest(request, player), on_this_site(request.GET.get("next", ""))
    if left is None:
        return redirect(onward)
    if request.method != "POST":
        return render(request, "home/people/guest_matches.html", {"left": left, "onward": onward})
    left.bring()
    if guest_in(request.session) is None:
        request.session.pop(GUEST_KEY)
    messages.success(request, _("They are yours now."))
    return redirect(onward)


def _left_by_guest(request: HttpRequest, player: Player) -> Belongings | None:
    guest = guest_in(request.session) if player.user_id else None
    left = Belongings(guest, player) if guest else None
    return left if left and left.any() else None


@require_safe
@never_cache
@player_required
def own_data(request: HttpRequest, player: Player) -> HttpResponse:
    return download(request, player)


@page_with_form
@player_required
def delete_own(request: HttpRequest, player: Player) -> HttpResponse:
    if player.kind == Player.Kind.CHILD:
        raise PermissionDenied(_("Your account belongs to the club. Ask an organiser to delete it."))
    has_password = player.user and player.user.has_usable_password()
    form = DeleteWithPasswordForm(request, posted(request)) if has_password else DeleteForm(posted(request))
    if form.is_valid():
        try:
            deleting.delete_person(player)
        except Refused:
            return redirect("account_delete")  # which says why
        get_adapter(request).logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("front")
    context = {
        "form": form,
        "obstacle": deleting.obstacle(player),
        "clubs": deleting.clubs_to_hand_over(player),
    }
    return render(request, "home/people/delete_own.html", context)


@require_safe
@never_cache
@organiser_required
def members_data(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    return download(request, _kept_by(club, player_id))


@page_with_form
@organiser_required
def delete_member(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    player, form = _kept_by(club, player_id), DeleteForm(posted(request))
    if form.is_valid():
        deleting.delete_person(player)
        messages.success(request, _("Deleted. Their results stay, without the name."))
        return redirect("club_members", club.slug)
    return render(request, "home/people/delete_member.html", {"club": club, "player": player, "form": form})


def _kept_by(club: Club, player_id: int) -> Player:
    player = membership_or_404(club, player_id).player
    if player.kind == Player.Kind.DELETED:
        raise Refused(_("That member has been deleted."))
    if not is_kept_by(club, player):
        raise PermissionDenied(_("That account is their own. Only they can download or delete it."))
    return player


def download(request: HttpRequest, player: Player) -> HttpResponse:
    if not limits.use("data download", str(player.pk)):
        return limits.too_many(request)
    headers = {"Content-Disposition": f'attachment; filename="monkey-league-player-{player.pk}.json"'}
    with in_english():
        return JsonResponse(data_of(player), headers=headers, json_dumps_params={"ensure_ascii": False})
