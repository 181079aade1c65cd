"""Who may sign up. The invitation is looked at on each request, so revoking it works at once."""

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.crypto import constant_time_compare

from accounts.adapter import AccountAdapter
from clubs.models import Invitation
from home.models import SignupRule


class InvitingAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        rule = SignupRule.objects.filter(invitation_only=True).first()
        if rule is None or constant_time_compare(request.GET.get("invitation", ""), rule.key):
            return True
        return _is_clubs_invitation(request.GET.get("next") or request.POST.get("next", ""))


def _is_clubs_invitation(path: str) -> bool:
    try:
        found = resolve(path)
    except Resolver404:
        return False
    links = Invitation.objects.filter(only_for=None)
    return found.url_name in ("invitation", "claim") and links.filter(key=found.kwargs["key"]).exists()
