import pytest
from django.core.cache import cache

from games.live import clock
from tests.access.world import World, undone


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Made once for the module, inside a transaction that is never committed."""
    cache.clear()
    clock.last_beat = 0
    with django_db_blocker.unblock(), undone():
        yield World()
