"""Makes signed-in players and starts their matches, half of each game. Prints the keys and cookies."""

import json
import sys
from typing import Any

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib import auth  # noqa: E402
from django.contrib.auth.hashers import make_password  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import transaction  # noqa: E402

from accounts.models import Player, User  # noqa: E402
from games import lobby  # noqa: E402

PASSWORD = "only-for-the-benchmark"


def signed_in(name: str, password_hash: str) -> tuple[Player, str]:
    user = User.objects.create(username=name, password=password_hash)
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return Player.objects.create(user=user, name=name), f"sessionid={session.session_key}"


@transaction.atomic
def fill(count: int) -> list[dict[str, Any]]:
    password_hash, tables = make_password(PASSWORD), []
    for number in range(count):
        players, cookies = zip(
            *(signed_in(f"p{number}-{seat}", password_hash) for seat in range(4)), strict=True
        )
        game = ("coco", "standard") if number % 2 else ("dance", "classic")
        match = lobby.open_table(players[0], *game, 4, pace="relaxed")
        for player in players[1:]:
            lobby.join(match, player)
        lobby.start(match)
        tables.append({"key": match.key, "cookies": cookies})
    return tables


if __name__ == "__main__":
    print(json.dumps(fill(int(sys.argv[1]))))
