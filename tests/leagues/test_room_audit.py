import pytest

from leagues.audit import faults_of_rooms
from tests.support.evenings import room_of
from tests.support.people import club_with, person


@pytest.mark.django_db
def test_verify_finds_a_room_that_is_not_whole():
    child = person("Ada")
    club, other = club_with(person("Olga"), child), club_with(person("Otto"), slug="other")
    room = room_of(club)
    station = room.stations.last()
    station.tablet = club.tablets.create(name="Ours")
    station.save()
    assert faults_of_rooms() == []
    other.tablets.add(station.tablet)
    room.kept_apart.create(player=child, other=child)
    assert faults_of_rooms() == [
        f"Room {room.pk}: player {child.pk} is kept apart from themselves",
        f"Room {room.pk}: station {station.pk} has another club's tablet",
    ]
