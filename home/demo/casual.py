"""The sample people's matches outside the league: in the club, on the open site, and against bots."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import cycle, islice

from django.utils import timezone

from accounts.models import BOT_NAMES, Player
from clubs.models import Club
from games.catalogue import CATALOGUE
from games.rules import GAMES
from home.demo.people import entrant
from home.demo.playing import Sitting, play_online

USUAL = [(key, game.usual_variant) for key, game in CATALOGUE.items()]
FAVOURITES = [*USUAL, *((key, each) for key, game in CATALOGUE.items() for each in game.demo_variants)]
EVERY_VARIANT = [(game, variant) for game, rules in GAMES.items() for variant in rules.variants]
MIX = [*FAVOURITES * 3, *USUAL * 3, *EVERY_VARIANT]


def play_casually(
    club: Club, members: Sequence[Player], count: int, since: datetime, luck: random.Random
) -> Iterator[None]:
    """Yields after each match. They are spread evenly, up to a few hours ago."""
    apart = (timezone.now() - timedelta(hours=3) - since) / max(count, 1)
    for number, (game, variant) in enumerate(islice(cycle(MIX), count), 1):
        size = luck.choice(GAMES[game].variants[variant].players[:3])
        in_club = luck.random() < 0.4
        kinds = (Player.Kind.PERSON, Player.Kind.CHILD) if in_club else (Player.Kind.PERSON,)
        players = luck.sample([player for player in members if player.kind in kinds], size)
        # The newcomer logs in as the owner, who should have plenty to look at.
        if members[0] not in players and luck.random() < 0.2:
            players[luck.randrange(size)] = members[0]
        if number % 15 == 7:
            players[-1] = _bot(luck.choice(("easy", "medium", "hard")))
        entrants = [entrant(player, luck) for player in players]
        sitting = Sitting(game, variant, entrants, club if in_club else None, since + number * apart)
        play_online(sitting, luck, rated=number % 22 != 0)
        yield


def _bot(level: str) -> Player:
    return Player.objects.get_or_create(kind=Player.Kind.BOT, name=BOT_NAMES[0], bot_level=level)[0]
