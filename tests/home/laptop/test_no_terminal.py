"""A volunteer has no terminal."""

import re
import zipfile

import pytest

from home.backups import restore_folder
from tests.support.server import ROOT

COMMAND = re.compile(
    r"(?<![\w-])--[a-z]{2,}|scripts/|manage\.py|monkey-league |createsuperuser|changepassword|rebuild_stats"
    r"|\b(curl|pip|sudo|python3?) |\b[Tt]erminal\b|\bcommand\b|MONKEY_[A-Z]|_URL\b"
)
APPS = ["accounts", "clubs", "games", "home", "leagues", "stats"]


def test_no_page_or_message_tells_anyone_to_type_a_command():
    found = set()
    for path in (ROOT / "templates").rglob("*.*"):
        if COMMAND.search(re.sub(r"\{#.*?#\}", "", path.read_text("utf-8"))):
            found.add(path.name)
    for path in (path for app in APPS for path in (ROOT / app).rglob("*.py")):
        sentences = re.findall(r'\b(?:_|n?gettext\w*)\(\s*((?:"[^"\n]*",?\s*)+)', path.read_text("utf-8"))
        found.update(filter(COMMAND.search, sentences))
    assert found == {"backup.html"}  # for a server's administrator, and the next test is about that


def test_a_laptops_backup_page_names_a_folder_and_no_command(owner, laptop):
    page = owner.get("/site/backup/").text
    assert str(restore_folder.path()) in page
    assert not COMMAND.search(page)
    laptop.move = None
    assert COMMAND.search(owner.get("/site/backup/").text)


def test_a_backup_that_safari_has_unpacked_is_packed_again_and_used_once(laptop, tmp_path):
    (tables := tmp_path / "restore/site/tables").mkdir(parents=True)
    for file in (tables / "a.jsonl", tables.with_name("manifest.json")):
        file.touch()
    with restore_folder.waiting_backup() as file, zipfile.ZipFile(file) as archive:
        assert {"manifest.json", "tables/a.jsonl"} <= set(archive.namelist())
    with restore_folder.waiting_backup() as file:
        assert file is None
    assert list(tmp_path.glob("backups/restored-*-site/manifest.json"))


def test_a_backup_that_is_refused_or_one_of_two_stays_where_it_is(laptop, tmp_path):
    (tmp_path / "restore").mkdir()
    (tmp_path / "restore/a.zip").touch()
    with pytest.raises(SystemExit, match=r"take a\.zip out"), restore_folder.waiting_backup():
        raise SystemExit(1)
    (tmp_path / "restore/b.zip").touch()
    with pytest.raises(SystemExit, match="holds 2 backups"), restore_folder.waiting_backup():
        pass
