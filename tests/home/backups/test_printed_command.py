"""The backup page's command, typed into a fresh terminal."""

import re
import subprocess
from html import unescape

import pytest
from django.urls import reverse

from tests.support.commands import manage, output_of, plain_environment
from tests.support.people import client_of, site_owner

pytestmark = pytest.mark.django_db(transaction=True)


def type_the_command(owner, file):
    text = client_of(owner).get(reverse("backup")).text
    command = unescape(re.search("<code>(.*?)</code>", text)[1]).replace("FILE", str(file))
    return subprocess.run(["sh", "-c", command], env=plain_environment(), capture_output=True, text=True)


def test_it_replaces_the_data_of_this_site(settings, tmp_path, monkeypatch):
    owner, file, folder = site_owner(), tmp_path / "site.zip", tmp_path / "the club's data"
    output_of("backup", file)
    assert manage(folder, "restore", file).returncode == 0
    monkeypatch.delenv("DATABASE_URL", raising=False)
    settings.DATA_DIR = folder

    done = type_the_command(owner, file)

    assert f"What was here is kept in {folder}" in done.stdout
    assert "Restored" in done.stdout


def test_it_stops_without_the_sites_database_and_shows_no_password(settings, tmp_path, monkeypatch):
    owner, settings.DATA_DIR = site_owner(), tmp_path
    monkeypatch.setenv("DATABASE_URL", "postgres://monkey:ripe-banana@localhost/monkeys")

    done = type_the_command(owner, tmp_path / "site.zip")

    assert done.returncode
    assert "DATABASE_URL: set it as for the site" in done.stderr
    assert "ripe-banana" not in done.args[-1]
