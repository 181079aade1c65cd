"""The people whom a club's files can name."""

from django.db.models import Q

from accounts.models import Player
from clubs.models import Club, Membership
from games.models import Placing
from leagues.files.text import name_key, numbered_apart

OUTSIDERS = (Player.Kind.GUEST, Player.Kind.BOT)


def name_keys_in(club: Club | None) -> set[str]:
    return set(map(name_key, names_in(club).values())) if club else set()


def names_in(club: Club) -> dict[int, str]:
    """A different name for each member, past member, and player in the club's results, by player id.

    Imports and exports share it, so that "Sam (2)" goes back to the Sam that it came from.
    """
    memberships = Membership.objects.filter(club=club)
    placed = Placing.objects.filter(result__club=club).values("player")
    players = Player.objects.filter(Q(pk__in=memberships.values("player")) | Q(pk__in=placed))
    current = set(memberships.filter(left_at=None).values_list("player", flat=True))
    names = players.exclude(kind__in=OUTSIDERS).values_list("pk", "name")
    return numbered_apart(dict(sorted(names, key=lambda each: (each[0] not in current, each[0]))))
