"""How the players of a club's past are shown to one viewer."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.models import Player
from accounts.sorting import name_order
from clubs.access import is_hidden, shown_name
from stats.scopes import LISTED_IN_CLUB


class Face(NamedTuple):
    name: str
    avatar_id: str
    page: int | None  # the player's id, if the viewer may open their page
    is_listed: bool  # a guest or a deleted player keeps a trophy, and is in no other list


def faces_of(player_ids: Collection[int], viewer: Player | None, inside: bool) -> dict[int, Face]:
    """In the order of the names that are shown, so that the order gives no hidden name away."""
    faces = {}
    for player in Player.objects.filter(pk__in=player_ids).order_by("pk"):
        named = not is_hidden(player, inside or player == viewer)
        is_listed = player.kind in LISTED_IN_CLUB
        faces[player.pk] = Face(
            shown_name(player, named),
            player.avatar_id if named else "avatar-0",
            player.pk if named and is_listed else None,
            is_listed,
        )
    return dict(sorted(faces.items(), key=lambda item: name_order(item[1].name)))
