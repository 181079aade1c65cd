from datetime import date

from django.urls import reverse

from accounts.models import Player, User
from leagues.actions import recording, rounds, seasons
from leagues.actions.recording import Line
from leagues.standings import standings
from tests.support.people import club_with


def accounts(count, prefix="P"):
    """With no password, since hashing is slow."""
    users = User.objects.bulk_create(User(username=f"{prefix}{n:03}".lower()) for n in range(count))
    return Player.objects.bulk_create(Player(user=user, name=user.username.upper()) for user in users)


def season_of(count, rotation=("coco/standard",), slug="jungle", **fields):
    """A new club's season. The club's owner does not play."""
    owner, players = accounts(1, f"{slug}-owner")[0], accounts(count, slug[0])
    league = club_with(owner, *players, slug=slug).leagues.create(name="Friday", rotation=list(rotation))
    fields = {"round_count": 2, "seed": 1, **fields}
    if fields.get("format") == "open":
        fields = {"starts_on": date(2020, 1, 1), "ends_on": date(2099, 1, 1), **fields}
    return seasons.create_season(league, players, in_process=True, **fields)


def route(name, *args):
    """In the club that `season_of` makes."""
    return reverse(f"leagues:{name}", args=["jungle", *args])


def owner_of(season):
    return season.club.memberships.get(role="owner").player


def entrants(season):
    return [entry.player for entry in season.entries.order_by("player")]


def seated(fixture):
    return [seat.player for seat in fixture.seats.all()]


def in_order(players):
    """A table that finished in this order."""
    return [Line(player.pk, index == 0, 8 - index) for index, player in enumerate(players)]


def record(fixture):
    """Whoever has the lower id finishes ahead."""
    return recording.record_fixture(fixture, in_order(sorted(seated(fixture), key=lambda p: p.pk)), None)


def play_round(round_):
    for fixture in round_.fixtures.unplayed():
        record(fixture)
    rounds.close_round(round_, in_process=True)


def play_season(season):
    while round_ := season.rounds.exclude(status="closed").first():
        play_round(round_)


def row_of(season, player):
    return next(row for row in standings(season) if row.player_id == player.pk)
