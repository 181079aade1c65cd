"""An evening with one tablet, at which two children with cards and one without are due."""

from django.utils import timezone

from clubs import children, members
from leagues.actions import seasons
from tests.support.evenings import room_of
from tests.support.people import club_with, person


def evening_at_one_tablet():
    """Six children take turns at three seats. Those of the first sitting get cards, but for the last."""
    club = club_with(person("Olga"))
    names = members.add_names(club, ["Ada", "Ben", "Cy", "Dot", "Eli", "Fay"])
    station = room_of(club, [("Blue tablet", "", 3)]).stations.get()
    station.tablet = club.tablets.create(name="Blue case")
    station.save()
    league = club.leagues.create(name="Friday", rotation=["coco/standard"])
    fields = {"round_count": 1, "sittings": 2, "seed": 1, "waiting_is_a_bye": False}
    season = seasons.create_season(league, names, in_process=True, format="evenings", **fields)
    season.rounds.update(starts_at=timezone.now())
    first, second = (
        [seat.player for seat in each.fixtures.get().seats.all()] for each in season.rounds.all()
    )
    cards = children.give_accounts(club, first[:2] + second[:1])
    return season, station.tablet, {card.player: card for card in cards}, first, second
