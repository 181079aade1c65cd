"""The sample league: two finished seasons, and one under way."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.models import Match
from games.rules import variant_for
from home.demo.casual import USUAL
from home.demo.people import entrant
from home.demo.playing import Sitting, play_in_person, play_online
from leagues.actions.rounds import close_round
from leagues.actions.seasons import adjust, close_season, create_season, next_season
from leagues.actions.seating import mark_away
from leagues.models import Attendance, League, Round, Season

ROUNDS = 5
SEASON_EVERY = timedelta(weeks=7)
# Three weekly rounds of the last season are over, and the fourth is in two days.
FIRST_SEASON_AGO = 2 * SEASON_EVERY + timedelta(days=19)


def play_league(club: Club, members: Sequence[Player], most_online: int, luck: random.Random) -> None:
    rotation = [f"{game}/{variant}" for game, variant in USUAL[:2]]
    league = League.objects.create(club=club, name="Banana Cup", rotation=rotation)
    season = create_season(
        league,
        members,
        in_process=True,
        name="Season 1",
        starts_on=timezone.localdate(timezone=club.zone) - FIRST_SEASON_AGO,
        round_count=ROUNDS,
        online=True,
        final_size=4,
        seed=luck.randrange(1000),
    )
    for _finished in range(2):
        _play_past_rounds(season, most_online, luck)
        _close(season)
        season = next_season(season, season.starts_on + SEASON_EVERY, in_process=True)
    mark_away(season.rounds.get(number=2), members[5], Attendance.Status.EXCUSED)
    _play_past_rounds(season, most_online, luck)
    adjust(season, members[3], 1, "Taught two newcomers the rules", by=members[0])


def _play_past_rounds(season: Season, most_online: int, luck: random.Random) -> None:
    # Asked anew each time, since closing the last round makes the final.
    while round_ := season.rounds.filter(starts_at__lte=timezone.now(), status=Round.Status.PLANNED).first():
        if round_.is_final:
            round_.starts_at = season.rounds.get(number=ROUNDS).starts_at + timedelta(hours=1)
            round_.save(update_fields=["starts_at"])
        play_round(round_, most_online, luck)
        close_round(round_, in_process=True)


def play_round(round_: Round, most_online: int, luck: random.Random) -> None:
    for fixture in round_.fixtures.all():
        players = [seat.player for seat in fixture.seats.select_related("player")]
        variant = variant_for(fixture.game, fixture.variant, len(players)) or fixture.variant
        entrants = [entrant(player, luck) for player in players]
        sitting = Sitting(fixture.game, variant, entrants, round_.season.club, round_.starts_at)
        fixture.online = all(player.user_id for player in players) and Match.objects.count() < most_online
        if fixture.online:
            fixture.match = play_online(sitting, luck, is_fixture=True).match
        else:
            fixture.result = play_in_person(sitting, luck)
        fixture.save()


def _close(season: Season) -> None:
    close_season(season)
    evening = season.rounds.get(is_final=True).starts_at + timedelta(hours=1)
    season.closed_at, season.ends_on = evening, timezone.localdate(evening, season.club.zone)
    season.save(update_fields=["closed_at", "ends_on"])
