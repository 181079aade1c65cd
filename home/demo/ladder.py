"""The sample owner's first steps on each game's ladder."""

import random
from datetime import timedelta
from itertools import cycle, islice
from math import ceil

from django.utils import timezone

from accounts.models import Player
from games.catalogue import CATALOGUE
from games.ladder import RUNGS, highest_beaten
from games.rules import variant_for
from home.demo.playing import Entrant, Sitting, play_online

MOST_MATCHES = 8
APART = timedelta(minutes=20)


def climb_ladders(player: Player, matches_left: int) -> None:
    """In the last hours, with about a tenth of the matches that the demo has left to play."""
    count = min(MOST_MATCHES, max(0, ceil(matches_left / 10)))
    luck, since = random.Random(1), timezone.now() - (count + 1) * APART
    for number, game in enumerate(islice(cycle(key for key in RUNGS if RUNGS[key]), count)):
        rung = RUNGS[game][highest_beaten([player.pk])[player.pk].get(game, 0)]
        variant = str(variant_for(game, CATALOGUE[game].usual_variant, 2))
        entrants = [Entrant(player, "medium"), Entrant(rung.bot(), rung.level)]
        play_online(Sitting(game, variant, entrants, None, since + number * APART), luck)
