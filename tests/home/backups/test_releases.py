"""Each release's data must go on working. scripts/make_release_fixture.py writes tests/releases/."""

import gzip
import json
import tomllib

import pytest
from django.test import Client

from games.live.clock import keep_heartbeat
from games.models import Match
from leagues.actions import rounds, seasons
from leagues.models import Season
from leagues.standings import standings
from tests.support.commands import manage, output_of
from tests.support.matches import play_to_end
from tests.support.server import ROOT

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "releases").glob("*/facts.json"))
A_YEAR_MS = 365 * 24 * 3600 * 1000


def test_this_release_has_its_fixture():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in [release.name for release in RELEASES]


def its_backup(release, folder, facts):
    return release / "backup.zip"


def its_database(release, folder, facts):
    """Migrated where it lies, and then moved into the tests' database, which may be PostgreSQL."""
    (folder / "db.sqlite3").write_bytes(gzip.decompress((release / "db.sqlite3.gz").read_bytes()))
    (folder / "secret-key").write_text(facts["secret_key"])
    for command in (["migrate", "--skip-checks"], ["backup", folder / "moved.zip"]):
        done = manage(folder, *command)
        assert done.returncode == 0, done.stderr
    return folder / "moved.zip"


@pytest.mark.parametrize("source", [its_backup, its_database])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_it_migrates_replays_and_plays_on(release, source, tmp_path, data_dir, clock, settings):
    facts = json.loads((release / "facts.json").read_text())
    output_of("restore", source(release, tmp_path, facts))
    assert "Matches replayed: 6. Results counted: 3." in output_of("verify")
    season = Season.objects.get()
    assert {row.player.name: str(row.points) for row in standings(season)} == facts["points"]

    settings.SECRET_KEY = (data_dir / "secret-key").read_text()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    for name, password in facts["log_ins"].items():
        assert Client().post("/accounts/login/", {"login": name, "password": password}).status_code == 302

    clock.outage(A_YEAR_MS)
    keep_heartbeat()
    unfinished = list(Match.objects.filter(status=Match.Status.RUNNING))
    assert sorted(match.game for match in unfinished) == ["coco", "dance", "dance"]
    for match in unfinished:
        assert not play_to_end(match, clock).result.void
    rounds.close_round(season.rounds.get(number=2), in_process=True)
    last = season.rounds.get(number=3)
    rounds.start_round(last)
    play_to_end(last.fixtures.get().match, clock)
    rounds.close_round(last, in_process=True)
    seasons.close_season(season)
    assert [row.played for row in standings(season)] == [3] * 4
    assert "Matches replayed: 7. Results counted: 7." in output_of("verify")
