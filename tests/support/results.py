"""Results without the matches behind them."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from games.models import Placing, Result
from games.results import record_results
from leagues.models import Entry, League, Season

LONG_AGO = datetime(2024, 3, 1, 12, tzinfo=UTC)


def table(players, places=None, at=None, **fields):
    """A result and its placings, not yet stored. Players finish in the order given, unless `places` says."""
    places = places or range(1, len(players) + 1)
    facts = {"game": "coco", "variant": "standard", "online": True, "length": 100} | fields
    facts.setdefault("with_bots", any(player.is_bot for player in players))
    placings = [
        Placing(player=player, seat=seat, place=place, won=place == 1)
        for seat, (player, place) in enumerate(zip(players, places, strict=True))
    ]
    return Result(played_at=at or timezone.now(), **facts), placings


def played(*players, **facts):
    result, placings = table(players, **facts)
    record_results([(result, placings)])
    return result


def day(number):
    return LONG_AGO + timedelta(days=number)


def crowd(count, kind=Player.Kind.PERSON):
    """Players who never log in."""
    return Player.objects.bulk_create(Player(name=f"Player {number}", kind=kind) for number in range(count))


def bot():
    return Player.objects.get_or_create(kind=Player.Kind.BOT, name="Bongo", bot_level="easy")[0]


def open_season(club, players, **fields):
    """Every Coco Crazy result of the club counts in it."""
    league = League.objects.create(club=club, name="Monday", rotation=["coco/standard"])
    dates = {"starts_on": LONG_AGO.date(), "ends_on": timezone.localdate() + timedelta(days=1)}
    season = Season.objects.create(league=league, name="Spring", format=Season.Format.OPEN, **dates | fields)
    Entry.objects.bulk_create(Entry(season=season, player=player) for player in players)
    return season
