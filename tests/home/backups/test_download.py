from django.urls import reverse

from accounts import commands, jobs
from tests.support.people import client_of, site_owner


def test_a_backup_past_its_limit_says_why_and_leaves_no_files(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(commands, "COMMAND_LIMITS", jobs.Limits(seconds=0, megabytes=1000))
    page = client_of(site_owner()).post(reverse("backup")).text
    assert "The backup could not be made. The work took longer" in page
    assert not list(tmp_path.glob(".download-*"))
