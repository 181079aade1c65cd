import random

from django.utils import timezone

from games.ladder import RUNGS
from home.demo.playing import Entrant, Sitting, play_online

FOR_TWO = {"coco": "standard", "dance": "duel"}


def played_against(rung, player, like, game="coco"):
    """A finished match, the same each time, in which the player did what a bot of that level would."""
    entrants = [Entrant(player, like), Entrant(RUNGS[game][rung - 1].bot(), str(rung))]
    return play_online(Sitting(game, FOR_TWO[game], entrants, None, timezone.now()), random.Random(0)).match
