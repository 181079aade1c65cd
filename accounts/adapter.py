from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.utils.translation import get_language, override

from accounts import site_name
from accounts.languages import is_offered, labelled
from accounts.models import Player, User
from accounts.names import clean_name, fold_name
from accounts.pages import address_for_mail
from accounts.players import GUEST_KEY, check_name_is_free, guest_in
from accounts.turns import stepping_aside


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = clean_name(username)
        if not shallow:
            check_name_is_free(name)
        return name

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth adds the Host header, which would give a guesser five more tries for each host name.
        name = credentials.get("username") or credentials.get("email", "")
        user = next(User.objects.known_as(name), None)
        # All names of an account share one count, and a new password or card starts it afresh.
        return f"account:{user.pk}:{user.password}" if user else f"name:{fold_name(name)}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = urlsplit(super().get_reset_password_from_key_url(key)).path
        return address_for_mail(self.request, path)

    def format_email_subject(self, subject: str) -> str:
        name = site_name.chosen()
        return labelled(name, subject) if name else str(super().format_email_subject(subject))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        chosen = getattr(context.get("user"), "language", "")
        with override(chosen if is_offered(chosen) else get_language()):
            name = site_name.shown()
            with stepping_aside():
                super().send_mail(template_prefix, email, context | {"site": name})

    def logout(self, request: HttpRequest) -> None:
        user_id, guest = request.user.pk, guest_in(request.session)
        super().logout(request)
        if guest:  # whose matches were not this account's
            request.session[GUEST_KEY] = guest.pk
        if user_id:
            Player.objects.filter(user_id=user_id).recheck_access()

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kw: Any
    ) -> None:
        # The header already shows who is logged in.
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *args, **kw)
