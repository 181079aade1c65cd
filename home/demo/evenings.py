"""The sample club's room, and a term of evenings in it of which two are over."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.labels import GAME_NAMES
from home.demo.casual import USUAL
from home.demo.seasons import play_round
from leagues.actions.evenings import end_evening
from leagues.actions.rounds import finish
from leagues.actions.seasons import create_season
from leagues.models import League, Room

EVENINGS_OVER = 2


def play_evenings(club: Club, members: Sequence[Player], luck: random.Random) -> None:
    club.place, club.notice = "The school library", "Please bring your log-in card."
    club.save(update_fields=["place", "notice"])
    room = Room.objects.create(club=club)
    for game, _variant in USUAL[:2]:
        room.stations.create(name=f"{GAME_NAMES[game]} box", game=game)
    room.stations.create(name="Tablet")
    rotation = [f"{game}/{variant}" for game, variant in USUAL[:2]]
    season = create_season(
        League.objects.create(club=club, name="Club hour", rotation=rotation),
        members,
        in_process=True,
        name="This term",
        format="evenings",
        starts_on=timezone.localdate(timezone=club.zone) - timedelta(weeks=EVENINGS_OVER),
        round_count=6,
        sittings=3,
        ranking="mean",
        counted=3,
        waiting_is_a_bye=False,
        seed=luck.randrange(1000),
    )
    for evening in range(1, EVENINGS_OVER + 1):
        for sitting in season.rounds.filter(evening=evening):
            play_round(sitting, 0, luck)
            finish(sitting)
        end_evening(season, evening, in_process=True)
