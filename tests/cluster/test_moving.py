"""From a club's SQLite file to PostgreSQL, as docs/large-sites.md says."""

import pytest
from django.apps import apps

from games.models import Match
from tests.cluster.crowd import someone
from tests.cluster.site import CLI, environment, models_on, run
from tests.support.matches import play_to_end, started

pytestmark = pytest.mark.cluster


def all_rows(apps_to_read=("accounts", "clubs", "games", "leagues")):
    models = [model for label in apps_to_read for model in apps.get_app_config(label).get_models()]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def test_a_club_moves_to_postgresql(postgres, tmp_path, django_db_blocker, clock):
    club, backup = environment(MONKEY_DATA_DIR=tmp_path / "club"), tmp_path / "club.zip"
    run([*CLI, "migrate"], club)
    run([*CLI, "demo", "--matches", "8"], club)
    with django_db_blocker.unblock(), models_on(f"sqlite:///{tmp_path}/club/db.sqlite3"):
        running = started([someone()], bots=["easy"])
        before = all_rows()
    assert len(before["games.Result"]) >= 8
    run([*CLI, "backup", backup], club)

    large = environment(MONKEY_DATA_DIR=tmp_path / "large", DATABASE_URL=postgres.new_database("moved"))
    run([*CLI, "restore", backup], large)

    assert (tmp_path / "large/secret-key").read_text() == (tmp_path / "club/secret-key").read_text()
    with django_db_blocker.unblock(), models_on(large["DATABASE_URL"]):
        assert all_rows() == before
        # New rows need each table's sequence to be past the old ones.
        assert play_to_end(running, clock).status == Match.Status.FINISHED
        started([someone(), someone()])
    run([*CLI, "verify"], large)
