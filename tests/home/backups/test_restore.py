import errno
import json
import os
import random
import threading
import zipfile
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import Player
from home.backups import archive, database, restoring, saving
from home.backups.archive import BackupError
from home.management.commands import prepare
from leagues.actions.seasons import adjust
from stats.derived import catch_up
from tests.support.commands import manage, output_of
from tests.support.leagues import entrants, play_round, season_of
from tests.support.matches import move, play_to_end, started
from tests.support.people import people, person
from tests.support.server import Server


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models(True)}


def names():
    return set(Player.objects.values_list("name", flat=True))


@pytest.fixture
def file(tmp_path):
    person("Mira")
    output_of("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def rewrite(file, name, change):
    with zipfile.ZipFile(file) as old:
        members = {member: old.read(member) for member in old.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(file, "w") as new:
        for member, content in members.items():
            new.writestr(member, content)


def test_a_restore_gives_the_same_site_back(tmp_path, data_dir, clock, settings):
    players, season = people(3), season_of(6)
    play_to_end(started(players), clock)
    started(players, "dance", "classic")
    play_round(season.rounds.first())
    adjust(season, entrants(season)[0], Decimal("-1.5"), 'Line\nbreak, "quote", \\ %s 🐒 שלום', None)
    gone = Player.objects.create(name="Gone").pk
    Player.objects.filter(pk=gone).delete()
    catch_up()
    before = everything()
    output_of("backup", tmp_path / "site.zip")

    call_command("flush", interactive=False)
    assert "Restored" in output_of("restore", tmp_path / "site.zip")
    assert everything() == before
    assert (data_dir / "secret-key").read_text() == settings.SECRET_KEY
    assert Player.objects.create(name="New").pk > gone
    assert "Matches replayed: 2" in output_of("verify")
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "site.zip", data_dir / "secret-key")} == {0}


def test_a_backup_is_one_moment_and_holds_no_move_up(tmp_path, monkeypatch):
    match, read_rows = started(people(2)), database.read_rows

    def play():
        move(match, 0, "look", hour=12)
        connections.close_all()

    def read_while_playing(table):
        if table == "games_move":  # the matches have been read by now
            player = threading.Thread(target=play)
            player.start()
            player.join()
        return read_rows(table)

    monkeypatch.setattr(database, "read_rows", read_while_playing)
    output_of("backup", tmp_path / "site.zip")
    assert match.moves.count() == 1
    assert list(archive.rows_in(tmp_path / "site.zip", "games_move")) == []


def test_data_is_replaced_only_when_asked_and_is_kept_even_then(file, data_dir):
    person("Jonas")
    with pytest.raises(CommandError, match="add --replace"):
        output_of("restore", file)
    assert names() == {"Mira", "Jonas"}
    assert not (data_dir / "secret-key").exists()

    output_of("restore", file, "--replace")
    assert names() == {"Mira"}
    [kept] = (data_dir / "backups").iterdir()
    output_of("restore", kept, "--replace")
    assert names() == {"Mira", "Jonas"}


def test_damage_anywhere_in_the_file_is_refused_or_changes_nothing(file):
    whole, luck, refused = file.read_bytes(), random.Random(1), 0
    sound = archive.checked_manifest(file)
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[luck.randrange(len(whole))] ^= 1 << luck.randrange(8)
        file.write_bytes(damaged)
        try:
            assert archive.checked_manifest(file) == sound  # a zip has bytes that nothing reads
        except BackupError:
            refused += 1
    assert refused > 150


def with_manifest(**changes):
    return lambda file: rewrite(file, "manifest.json", lambda text: json.dumps(json.loads(text) | changes))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "There is no file"),
        (lambda file: file.write_bytes(b""), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "is damaged"),
        (lambda file: rewrite(file, "tables/accounts_player.jsonl", bytes.lower), "checksum of tables/acc"),
        (lambda file: rewrite(file, "manifest.json", lambda text: "[]"), "is damaged"),
        (with_manifest(format=2, tables=None), "newer version"),
        (with_manifest(migrations=["games.0099_later"]), "newer version"),
        (with_manifest(tables={}), "not those of its version"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(file, spoil, words):
    person("Jonas")
    spoil(file)
    with pytest.raises(CommandError, match=words):
        output_of("restore", file, "--replace")
    assert names() == {"Mira", "Jonas"}


def fail_for_room(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_restore_that_fails_halfway_leaves_the_site_as_it_was(file, monkeypatch):
    person("Jonas")
    monkeypatch.setattr(restoring.database, "set_last_id", fail_for_room)
    with pytest.raises(CommandError, match="No space left"):
        output_of("restore", file, "--replace")
    assert names() == {"Mira", "Jonas"}


def test_a_backup_that_fails_leaves_the_last_one(file, monkeypatch):
    before = {path: path.read_bytes() for path in file.parent.glob("*site*")}
    monkeypatch.setattr(database, "last_id", fail_for_room)
    with pytest.raises(CommandError, match="No space left"):
        output_of("backup", file)
    assert {path: path.read_bytes() for path in file.parent.glob("*site*")} == before


def test_a_backup_replaces_only_a_backup(file, tmp_path):
    output_of("backup", file)
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="is no backup"):
        output_of("backup", tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_running_site_is_not_restored_over(file):
    with Server(), pytest.raises(CommandError, match="The site is running"):
        output_of("restore", file, "--replace")
    assert "Restored" in output_of("restore", file, "--replace")


def test_a_ruined_sqlite_file_can_be_restored_over(file, tmp_path):
    ruined = b"not a database" * 1000
    (tmp_path / "db.sqlite3").write_bytes(ruined)
    assert "restore a backup" in manage(tmp_path, "prepare").stderr
    assert manage(tmp_path, "restore", file, "--replace").returncode == 0
    assert [path.read_bytes() for path in (tmp_path / "backups").iterdir()] == [ruined]
    assert manage(tmp_path, "verify").returncode == 0


@pytest.fixture
def _no_static_files(monkeypatch):
    monkeypatch.setattr(prepare, "_collect_static_files", lambda: None)


@pytest.mark.usefixtures("_no_static_files")
def test_an_upgrade_is_backed_up_first_and_that_backup_restores(data_dir):
    person("Mira")
    assert "Backed up" not in output_of("prepare")
    call_command("migrate", "sessions", "zero", verbosity=0)
    assert "Backed up" in output_of("prepare")
    [kept] = (data_dir / "backups").iterdir()
    assert "django_session" not in archive.checked_manifest(kept).tables

    output_of("restore", kept, "--replace")
    assert names() == {"Mira"}
    assert "django_session" in database.tables()


@pytest.mark.usefixtures("_no_static_files")
def test_going_back_a_release_takes_a_restore(file):
    MigrationRecorder(connection).record_applied("games", "0099_later")
    with pytest.raises(CommandError, match="newer version"):
        output_of("prepare")
    output_of("restore", file, "--replace")
    assert "createsuperuser" in output_of("prepare")


@pytest.mark.usefixtures("_no_static_files")
def test_a_start_clears_what_was_left_behind(data_dir):
    for folder in ("uploads", ".download-cut-off"):
        (data_dir / folder).mkdir()
        (data_dir / folder / "old").touch()
        os.utime(data_dir / folder / "old", (0, 0))
    (data_dir / "uploads" / "new").touch()
    for key, days in (("expired", -1), ("good", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days))
    output_of("prepare")
    assert sorted(path.name for path in data_dir.rglob("*")) == ["new", "uploads"]
    assert Session.objects.get().pk == "good"


def test_few_backups_are_kept_and_retries_push_none_out(data_dir, monkeypatch):
    person("Mira")
    applied, made = database.applied_migrations(), []
    for later in [0, 1, 2, 3, 4, 5, 6, 6, 6, 6, 6]:
        monkeypatch.setattr(database, "applied_migrations", lambda later=later: applied + ["games.x"] * later)
        made.append(saving.back_up_before_upgrade())
    assert sorted((data_dir / "backups").iterdir()) == [*made[2:6], made[-1]]
