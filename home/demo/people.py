"""The sample club's members. None of them is anyone real."""

import random
from datetime import datetime

from django.conf import settings
from django.utils.translation import get_language

from accounts.models import AVATARS, Player
from accounts.players import create_account
from clubs.children import add_children
from clubs.members import add_names, found_club, join, set_role
from clubs.models import Club, Membership
from home.demo.playing import Entrant

LOGIN_NAME = "sample-mira"

# Each match is played by a bot of one of these levels, so that everyone has good days and bad ones.
STRONG = ("hard", "hard", "medium", "medium", "easy")
STEADY = ("hard", "medium", "medium", "medium", "easy")
LEARNING = ("medium", "medium", "easy", "easy")
NEW = ("medium", "easy", "easy", "easy")

WITH_ACCOUNTS = {
    "Mira": STEADY,  # owns the club
    "Jonas": STEADY,  # helps to run it
    "Zoë": STRONG,
    "Tomás": LEARNING,
    "Noor": STRONG,
    "Kai": NEW,
    "Léa": STEADY,
    "Sam": LEARNING,
    "Amara": STEADY,
    "Yuki": LEARNING,
    "Oskar": NEW,
    "Priya": LEARNING,
    "Finn": NEW,
}
CHILDREN = {"Pip": LEARNING, "Ada": NEW}
ONLY_NAMES = {"Grandpa Joe": STEADY}
SKILLS = WITH_ACCOUNTS | CHILDREN | ONLY_NAMES


def sample_club(founded_at: datetime) -> tuple[Club, list[Player]]:
    """The members come with the owner first. Nobody has a password yet."""
    owner, *others = [
        create_account(f"sample-{name}", None, name, created_at=founded_at) for name in WITH_ACCOUNTS
    ]
    language = get_language() or settings.LANGUAGE_CODE
    club = found_club(owner, "Treetop Sample Club", settings.TIME_ZONE, is_public=True, language=language)
    club.is_sample, club.created_at = True, founded_at
    club.save()
    memberships = [join(club, player) for player in others]
    set_role(memberships[0], Membership.Role.ORGANISER)
    children = [card.player for card in add_children(club, list(CHILDREN))]
    members = [owner, *others, *children, *add_names(club, list(ONLY_NAMES))]
    for number, player in enumerate(members):
        player.avatar = number % len(AVATARS)
    Player.objects.bulk_update(members, ["avatar"])
    club.memberships.update(joined_at=founded_at)
    return club, members


def entrant(player: Player, luck: random.Random) -> Entrant:
    return Entrant(player, player.bot_level or luck.choice(SKILLS[player.name]))
