import pytest

from tests.support.clubs import Jungle


@pytest.fixture
def jungle(db):
    return Jungle()
