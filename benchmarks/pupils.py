"""Makes a class, each with a seat at a running table, and prints how they log in.

It uses only what release 1.0.0 has, so that it can fill another checkout's site.
"""

import json
import sys
from typing import Any

import django

django.setup()

from django.contrib.auth.hashers import make_password  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import reverse  # noqa: E402

from accounts.models import Player, User  # noqa: E402
from accounts.players import create_account  # noqa: E402
from clubs.children import add_children  # noqa: E402
from clubs.members import found_club, join  # noqa: E402
from clubs.models import Club  # noqa: E402
from games import lobby  # noqa: E402

PASSWORD = "only-for-the-benchmark"


def seat(club: Club, players: list[Player]) -> list[dict[str, str]]:
    """In fours, at both games in turn."""
    seats = []
    for first in range(0, len(players), 4):
        game, variant = ("coco", "standard") if first % 8 else ("dance", "classic")
        match = lobby.open_table(players[first], game, variant, 4, pace="relaxed", club=club)
        for player in players[first + 1 : first + 4]:
            lobby.join(match, player)
        lobby.start(match)
        seats += [{"game": game, "key": match.key}] * 4
    return seats


@transaction.atomic
def fill(size: int) -> dict[str, list[dict[str, Any]]]:
    club = found_club(create_account("teacher", None), "Class")
    cards = add_children(club, [f"Child {number}" for number in range(size)])
    password_hash, people = make_password(PASSWORD), []
    for number in range(size):
        user = User.objects.create(username=f"pupil{number}", password=password_hash)
        people.append(Player.objects.create(user=user, name=user.username))
        join(club, people[-1])
    return {
        "card": [
            place | {"door": reverse("card", args=[card.pk, card.key]), "form": {}}
            for card, place in zip(cards, seat(club, [card.player for card in cards]), strict=True)
        ],
        "password": [
            place | {"door": reverse("account_login"), "form": {"login": person.name, "password": PASSWORD}}
            for person, place in zip(people, seat(club, people), strict=True)
        ],
    }


if __name__ == "__main__":
    print(json.dumps(fill(int(sys.argv[1]))))
