"""Whose figures a viewer may see, and which players they name."""

from django.http import Http404

from accounts.models import Player
from clubs.access import is_member
from clubs.models import Club

# Guests join the boards, with their matches, when they sign up.
LISTED_ON_SITE = [Player.Kind.PERSON]
LISTED_IN_CLUB = [Player.Kind.PERSON, Player.Kind.CHILD, Player.Kind.NAME]

# A line of a board: player, matches, wins, luck, mu, rated matches. Thousands are sorted, so it is plain.
Line = tuple[int, int, int, int, float | None, int]


def admit(club: Club | None, viewer: Player | None) -> bool:
    """Whether the viewer is one of the club. To others a private club does not exist."""
    inside = club is not None and is_member(club.pk, viewer)
    if club and not club.is_public and not inside:
        raise Http404
    return inside
