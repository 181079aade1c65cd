import shutil
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

from accounts import commands, jobs
from home import worker_lock
from home.backups import archive, daily, saving
from tests.support.commands import plain_environment
from tests.support.people import client_of, site_owner
from tests.support.server import ROOT, database_url, wait_until


@pytest.fixture
def days(settings, monkeypatch):
    """The calendar, and the backups that were started. Their job runs in this process."""
    days = SimpleNamespace(today=date(2130, 3, 1), started=[])

    def run_here(command, path, low_priority):
        days.started.append(path)
        saving.back_up(Path(path))

    settings.DAILY_BACKUPS = 3
    monkeypatch.setattr(daily, "failure", "")
    monkeypatch.setattr(daily, "_today", lambda: days.today)
    monkeypatch.setattr(daily, "run_command", run_here)
    return days


@pytest.fixture
def owner():
    return client_of(site_owner())


def names():
    return [backup.path.name for backup in daily.kept()]


def test_a_weekly_laptop_keeps_its_last_weeks_and_whatever_was_made_by_hand(days, owner):
    by_hand = ["site.zip", "automatic-mine.zip", "automatic-2020-01-01 copy.zip", "before-restore-0.zip"]
    for name in by_hand:
        (saving.folder() / name).write_text("mine")
    for _ in range(6):
        days.today += timedelta(weeks=1)
        daily.back_up_if_due()
        daily.back_up_if_due()
        saving.back_up_before_restore(saving.folder() / "site.zip")

    assert len(days.started) == 6
    assert names() == ["automatic-2130-04-12.zip", "automatic-2130-04-05.zip", "automatic-2130-03-29.zip"]
    assert len(list(saving.folder().glob("before-restore-2*"))) == saving.KEPT_OF_EACH_KIND
    assert all((saving.folder() / name).read_text() == "mine" for name in by_hand)


def test_files_from_a_clock_that_was_ahead_neither_stop_nor_push_out_todays(days, owner):
    for day in (1, 2, 3):
        (saving.folder() / f"automatic-2199-01-0{day}.zip").touch()
    daily.back_up_if_due()
    assert names() == ["automatic-2199-01-03.zip", "automatic-2199-01-02.zip", "automatic-2130-03-01.zip"]


def test_a_copied_backup_still_has_its_own_day():
    for day in ("2020-01-02", "2020-13-45"):
        (saving.folder() / f"automatic-{day}.zip").touch()
    assert [backup.made_at.date() for backup in daily.kept()] == [date(2020, 1, 2)]


def test_an_empty_site_makes_none(days):
    daily.back_up_if_due()
    assert (days.started, daily.failure) == ([], "")


def test_a_worker_leaves_it_to_the_one_that_has_begun(days, owner):
    with closing(worker_lock.lock_file(str(saving.folder() / ".automatic.lock"), shared=False)):
        daily.back_up_if_due()
    assert (days.started, daily.failure) == ([], "")
    daily.back_up_if_due()
    assert len(days.started) == 1


def test_a_full_disk_is_shown_and_left_alone_and_the_last_backup_can_be_taken_away(days, owner, monkeypatch):
    daily.back_up_if_due()
    [last] = daily.kept()
    days.today += timedelta(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(total=2**30, free=2**20))
        daily.back_up_if_due()
        page = owner.get(reverse("site")).text
        download = owner.post(reverse("backup"), {"kept": last.path.name})

    async def read():
        return b"".join([piece async for piece in download])

    assert "Today’s backup could not be made. The disk is nearly full." in page
    assert "1.0\xa0MB free of 1.0\xa0GB" in page
    assert daily.kept() == [last]
    assert async_to_sync(read)() == last.path.read_bytes()

    daily.back_up_if_due()
    assert len(daily.kept()) == 2
    assert "could not be made" not in owner.get(reverse("site")).text


def test_a_job_that_is_ended_is_shown_and_leaves_no_draft(days, owner, settings, monkeypatch):
    settings.DAILY_BACKUPS = 1
    daily.back_up_if_due()
    days.today += timedelta(days=1)
    (saving.folder() / ".automatic-2130-03-02.zip.x1y2").touch()
    monkeypatch.setattr(daily, "run_command", commands.run_command)
    monkeypatch.setattr(commands, "COMMAND_LIMITS", jobs.Limits(seconds=0, megabytes=1000))

    daily.back_up_if_due()

    assert "The work took longer" in owner.get(reverse("site")).text
    assert [path.name for path in saving.folder().glob("*.zip*")] == ["automatic-2130-03-01.zip"]


def test_a_folder_that_cannot_be_used_is_shown(days, owner):
    saving.folder_path().touch()
    daily.back_up_if_due()
    assert "Today’s backup could not be made" in owner.get(reverse("site")).text


@pytest.mark.parametrize("name", ["automatic-2130-03-01.zip", "../secret-key", ""])
def test_only_a_kept_backup_is_given_out(days, owner, data_dir, name):
    (data_dir / "secret-key").write_text("secret")
    assert "no longer kept" in owner.post(reverse("backup"), {"kept": name}).text


def test_the_owners_page_shows_the_last_backup_and_the_version(days, owner, settings):
    assert "None yet" in owner.get(reverse("site")).text
    daily.back_up_if_due()
    page = owner.get(reverse("site")).text
    assert "0\xa0minutes ago" in page
    assert f"<span>{settings.VERSION}</span>" in page
    settings.DAILY_BACKUPS = 0
    assert "Turned off" in owner.get(reverse("site")).text


def test_a_running_site_makes_one_by_itself(owner, data_dir):
    hurried = (
        "import django, time; django.setup(); from home.backups import daily; "
        "daily.LOOK_EVERY_SECONDS = 0.05; import config.asgi; time.sleep(120)"
    )
    env = plain_environment(
        DJANGO_SETTINGS_MODULE="config.settings", MONKEY_DATA_DIR=data_dir, DATABASE_URL=database_url()
    )
    with subprocess.Popen([sys.executable, "-c", hurried], cwd=ROOT, env=env) as site:
        try:
            [made] = wait_until(daily.kept, 60)
        finally:
            site.kill()
    archive.checked_manifest(made.path)
    assert len(list(archive.rows_in(made.path, "accounts_user"))) == 1
