"""Who may sign up. The invitation is looked at on each request, so revoking it works at once."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.crypto import constant_time_compare

from accounts.adapter import AccountAdapter
from accounts.players import INVITATION_KEY
from clubs.models import Invitation
from home.models import SignupRule

SITE_INVITATION_KEY = "site_invitation"  # in the session


class InvitingAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        rule = SignupRule.objects.filter(invitation_only=True).first()
        if rule is None:
            return True
        if constant_time_compare(request.GET.get("invitation", ""), rule.key):
            request.session[SITE_INVITATION_KEY] = rule.key
        if request.session.get(SITE_INVITATION_KEY) == rule.key:
            return True
        onward = request.GET.get("next") or request.POST.get("next", "")
        if _is_clubs_invitation(onward):
            request.session[INVITATION_KEY] = onward
        return _is_clubs_invitation(request.session.get(INVITATION_KEY, ""))

    def post_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> HttpResponse:
        """Back to the club's invitation that they came by, whichever pages lay between."""
        invitation = request.session.pop(INVITATION_KEY, "")
        if not kwargs["redirect_url"] and _is_clubs_invitation(invitation):
            kwargs["redirect_url"] = invitation
        response: HttpResponse = super().post_login(request, user, **kwargs)
        return response


def _is_clubs_invitation(path: str) -> bool:
    try:
        found = resolve(path)
    except Resolver404:
        return False
    links = Invitation.objects.working().filter(only_for=None)
    return found.url_name in ("invitation", "claim") and links.filter(key=found.kwargs["key"]).exists()
