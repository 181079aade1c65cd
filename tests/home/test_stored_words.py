"""What the site words and then stores is read by the whole club."""

from django.utils.translation import gettext, override

from clubs import members
from clubs.models import Club
from home.people.deleting import delete_person
from leagues.actions import rooms, seasons
from leagues.models import Room
from tests.support.people import club_with, person


def test_it_is_in_the_clubs_language_whoever_asks(db):
    with override("fr"):
        club = club_with(person("Olga"), language="de")
        leaver, *others = members.add_names(club, ["Lev", "Lia", "Lou"])
        league = club.leagues.create(name="Freitag", rotation=["coco/standard"])
        room = Room.objects.create(club=club)
        rooms.set_stations(room, "dance", 1, 4)
        Club.objects.update(notice="Lev!")
        delete_person(leaver)
    with override("nl"):  # French has the German word for a season
        season = seasons.create_season(league, others, in_process=True, round_count=1, seed=1)
    with override("de"):
        assert season.name == gettext("Season %(number)d") % {"number": 1}
        assert room.stations.get().name == gettext("Monkeys' Dance")
        assert Club.objects.get().notice == gettext("Deleted player") + "!"
