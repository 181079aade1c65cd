"""A server that was set up without a locale makes databases that are not in UTF-8."""

import psycopg
import pytest

from tests.support.commands import manage

pytestmark = pytest.mark.cluster

LIST_NAMES = """
from accounts.models import Player
from accounts.sorting import NameOrder
print(*Player.objects.order_by(NameOrder("name")).values_list("name", flat=True))
"""


def test_such_a_database_still_lists_names(postgres, tmp_path):
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute("CREATE DATABASE no_locale TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")
    with psycopg.connect(postgres.url("no_locale")) as database:
        database.execute("CREATE TABLE accounts_player AS SELECT unnest(ARRAY['Zed', 'anna', 'Bo']) AS name")
    done = manage(tmp_path, "shell", "--no-imports", "-c", LIST_NAMES, DATABASE_URL=postgres.url("no_locale"))
    assert done.stdout == "anna Bo Zed\n", done.stderr
