"""Who may open a club's pages.

Each guard takes `slug` from the address and calls `view(request, club, ...)` in the club's time zone.
Templates then find `request.club_role`, which is None for an outsider, `request.is_organiser` and
`request.club_language`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.pages import is_htmx
from accounts.players import View, viewer_of
from clubs.access import role_in
from clubs.members import Refused
from clubs.models import Club, Membership

Role = Membership.Role


def club_visible(view: View) -> View:
    """For members, and for everyone if the club is public."""
    return _guard(view, lambda club, role: club.is_public or role is not None)


def member_required(view: View) -> View:
    return _guard(view, lambda club, role: role is not None)


def organiser_required(view: View) -> View:
    return _guard(view, lambda club, role: role in (Role.OWNER, Role.ORGANISER))


def owner_required(view: View) -> View:
    return _guard(view, lambda club, role: role == Role.OWNER)


def in_club_language(view: View) -> View:
    """Below a guard, for a page that the whole club reads: a printout, or the projector.

    For a part of a page, use `translation.override(club.language)` or `{% language club.language %}`.
    """

    @wraps(view)
    def translated(request: HttpRequest, club: Club, *args: Any, **kwargs: Any) -> HttpResponse:
        with translation.override(club.language):
            response = view(request, club, *args, **kwargs)
        response["Content-Language"] = club.language
        return response

    return translated


def _guard(view: View, admits: Callable[[Club, str | None], bool]) -> View:
    as_printout = in_club_language(view)

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        club = Club.objects.filter(slug=slug).first()
        role = role_in(club.pk, viewer_of(request)) if club else None
        if club is None or not admits(club, role):
            return _turn_away(request, knows_club=club is not None and (club.is_public or role is not None))
        vars(request).update(club_role=role, is_organiser=role in (Role.OWNER, Role.ORGANISER))
        vars(request)["club_language"] = club.language
        try:
            with timezone.override(club.zone):
                return (as_printout if _is_printout(request) else view)(request, club, **kwargs)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("club_members", club.slug)

    return guarded


def _is_printout(request: HttpRequest) -> bool:
    """Print, on a page in another language than the club's, asks for it again with this in its address."""
    return "printout" in request.GET or "printout=" in request.headers.get("HX-Current-URL", "")


def _turn_away(request: HttpRequest, knows_club: bool) -> HttpResponse:
    """To an outsider, a private club looks like one that does not exist."""
    if not request.user.is_authenticated:
        if is_htmx(request):
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
    if knows_club:
        raise PermissionDenied(_("Your role in this club does not allow that."))
    raise Http404
