import pytest

from tests.support.people import club_with, person


@pytest.fixture
def owner(db):
    return person("Olivia Owner")


@pytest.fixture
def club(owner):
    return club_with(owner, time_zone="Pacific/Auckland")
