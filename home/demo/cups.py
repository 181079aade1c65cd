"""The sample club's cup: one afternoon in its room, which is over."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from home.demo.casual import USUAL
from home.demo.seasons import play_round
from leagues.actions.evenings import end_evening
from leagues.actions.following import seat_next_stage
from leagues.actions.rounds import finish
from leagues.cups.making import create_cup
from leagues.models import Cup, Round

PLAYED_AGO = timedelta(days=24)


def play_cup(club: Club, members: Sequence[Player], luck: random.Random) -> None:
    season = create_cup(
        club,
        "Coconut Cup",
        [f"{game}/{variant}" for game, variant in USUAL[:2]],
        luck.sample(list(members), len(members)),
        Cup(),
        starts_on=timezone.localdate(timezone=club.zone) - PLAYED_AGO,
    )
    while sitting := season.rounds.filter(status=Round.Status.PLANNED).first():
        play_round(sitting, 0, luck)
        finish(sitting)
        seat_next_stage(season)
    end_evening(season, 1)
    season.closed_at = season.rounds.latest("number").starts_at + timedelta(minutes=season.match_minutes)
    season.save(update_fields=["closed_at"])
