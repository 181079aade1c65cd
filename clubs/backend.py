from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from clubs import card_secrets
from clubs.models import Card


class CardOrPasswordBackend(ModelBackend):
    """A club's child logs in with the password on their card, and everyone else with their own."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kw: Any
    ) -> User | None:
        known = None
        for index, known in enumerate(User.objects.known_as(username or "")):
            # allauth counts for the first account only, whose holder can start that count afresh.
            guess = limits.Guess(str(known.pk), *["wrong password of a namesake"] if index else [])
            if guess.is_allowed and (user := self._authenticate(request, known.username, password)):
                guess.take_back()
                return user
        # Django makes an unknown name take as long as a wrong password.
        return None if known else super().authenticate(request, username, password, **kw)

    def _authenticate(self, request: HttpRequest | None, username: str, password: str | None) -> User | None:
        card = Card.objects.select_related("player__user").filter(player__user__username=username).first()
        if card is None:
            # allauth refuses a suspended person itself, and says so in place of "wrong password".
            return AllowAllUsersModelBackend().authenticate(request, username, password)
        guess = limits.Guess(card.seed, "wrong card password")
        if not (guess.is_allowed and card_secrets.is_password(card.seed, password or "", card.language)):
            return None
        guess.take_back()
        return card.player.user if self.user_can_authenticate(card.player.user) else None
