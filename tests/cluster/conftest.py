from contextlib import ExitStack, suppress

import pytest

from games.live.play import play
from games.models import Match
from games.rules.base import IllegalMove
from tests.cluster.services import PostgreSQL, need
from tests.cluster.site import Cluster, models_on


@pytest.fixture(scope="package")
def postgres():
    need("initdb", "postgres")
    with PostgreSQL() as service:
        service.start()
        yield service


@pytest.fixture(scope="package")
def _cluster(postgres, tmp_path_factory):
    need("redis-server", "nginx", "openssl")
    with ExitStack() as stack:
        yield Cluster(stack, postgres, tmp_path_factory.mktemp("data"))


@pytest.fixture
def cluster(_cluster, django_db_blocker):
    """The running site, with the models on its database. Rows stay from one test to the next."""
    with django_db_blocker.unblock():
        with models_on(_cluster.database_url):
            yield _cluster
        for service in (_cluster.postgres, _cluster.redis, *_cluster.workers):
            if service.process.poll() is not None:  # a test failed halfway
                service.start()
        with models_on(_cluster.database_url):
            for match in Match.objects.filter(status=Match.Status.RUNNING):
                with suppress(IllegalMove):
                    play(match.pk, None, {"type": "pause"})
    log = _cluster.new_log()
    assert "Traceback" not in log, log
