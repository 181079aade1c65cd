"""The club hour: 22 children, two boxes and three tablets."""

from leagues.actions import seasons
from leagues.models import Room
from tests.support.leagues import accounts, record
from tests.support.people import club_with

STATIONS = [("Coco box", "coco", 6), ("Dance box", "dance", 4), *((f"Tablet {n}", "", 4) for n in (1, 2, 3))]


def room_of(club, stations=STATIONS):
    room = Room.objects.create(club=club)
    for name, game, seats in stations:
        room.stations.create(name=name, game=game, seats=seats)
    return room


def evenings_of(count=22, stations=STATIONS, slug="jungle", **fields):
    """A new club's season of two evenings with three sittings each. The club's owner does not play."""
    owner, players = accounts(1, f"{slug}-owner")[0], accounts(count, slug[0])
    club = club_with(owner, *players, slug=slug)
    room_of(club, stations)
    league = club.leagues.create(name="Friday", rotation=["coco/standard", "dance/classic"])
    usual = {
        "round_count": 2,
        "sittings": 3,
        "seed": 1,
        "ranking": "mean",
        "counted": 2,
        "waiting_is_a_bye": False,
    }
    return seasons.create_season(league, players, in_process=True, format="evenings", **usual | fields)


def sitting(season, evening=1, number=1):
    return season.rounds.get(evening=evening, sitting=number)


def record_all(round_):
    """Every table as if it were a real one."""
    for fixture in round_.fixtures.unplayed():
        record(fixture)
