"""An organiser gives, prints and revokes the parents' links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.pages import full_address, is_local
from clubs.guards import in_club_language, organiser_required
from clubs.models import Club, Membership
from clubs.parent_links import children_of, give_links, working_links
from clubs.views.common import acting, page_with_form
from leagues.feeds import is_on_the_internet


@page_with_form
@never_cache
@organiser_required
def links(request: HttpRequest, club: Club) -> HttpResponse:
    """A POST gives each child a link, and leads to their slips."""
    children = [each.player for each in children_of(club).filter(role=Membership.Role.MEMBER)]
    if request.method == "POST":
        give_links(club, [child.pk for child in children], acting(request))
        return redirect("club_parent_slips", club.slug)
    working = set(club.parent_links.working().values_list("player", flat=True))
    is_stopped = {pk: pk not in working for pk in club.parent_links.values_list("player", flat=True)}
    context = {
        "club": club,
        "children": [(child, is_stopped.get(child.pk)) for child in children],
        "lacking": sum(is_stopped.get(child.pk, True) for child in children),
        "has_links": not all(is_stopped.values()),
        **_reach(request),
    }
    return render(request, "parents/links.html", context)


@page_with_form
@never_cache
@organiser_required
def link(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    child = get_object_or_404(children_of(club), player__id=player_id).player
    if request.method == "POST":
        give_links(club, [child.pk], acting(request))
        return redirect("club_parent_link", club.slug, child.pk)
    found = club.parent_links.with_standing().filter(player=child).first()
    return render(
        request, "parents/link.html", {"club": club, "child": child, "link": found, **_reach(request)}
    )


@require_safe
@never_cache
@organiser_required
@in_club_language
def slips(request: HttpRequest, club: Club) -> HttpResponse:
    chosen = set(request.GET.getlist("player"))
    link_of = {each.player_id: each for each in working_links().filter(club=club)}
    context = {
        "club": club,
        "slips": [
            (member.player, link_of[member.player_id])
            for member in children_of(club).filter(player__in=link_of)
            if not chosen or str(member.player_id) in chosen
        ],
        **_reach(request),
    }
    return render(request, "parents/slips.html", context)


@require_POST
@organiser_required
def revoke(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """By the link's own id, so that an old page cannot revoke a newer one."""
    if found := club.parent_links.filter(pk=pk).select_related("player").first():
        club.parent_links.filter(pk=pk).delete()
        messages.success(request, _("The link for %(name)s no longer works.") % {"name": found.player.name})
        if children_of(club).filter(player=found.player).exists():
            return redirect("club_parent_link", club.slug, found.player_id)
    else:
        messages.info(request, _("That link had already been revoked."))
    return redirect("club_parent_links", club.slug)


def _reach(request: HttpRequest) -> dict[str, bool]:
    address = full_address(request, "/")
    return {"is_local": is_local(address), "is_on_the_internet": is_on_the_internet(address)}
