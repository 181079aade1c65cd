"""Scripts read what commands print, so it is English on a German machine and from a German page."""

import pytest
from django.core.management import CommandError
from django.utils.translation import override

from accounts.commands import CommandFailed, run_command
from tests.support.commands import manage, output_of

GERMAN_MACHINE = {"LANG": "de_DE.UTF-8", "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de_DE:de"}


@pytest.fixture
def refused(tmp_path):
    """An import, and its refusal: words that the site's pages show translated."""
    (tmp_path / "results.csv").write_text("date,game,player,place\n2024-05-06,coco,Ann,first!\n")
    command = ("import_results", str(tmp_path / "results.csv"), "--dry-run")
    said = {}
    for language in ("en-gb", "de"):
        with override(language), pytest.raises(CommandError) as refusal:
            output_of(*command)
        said[language] = str(refusal.value)
    assert said["de"] != said["en-gb"]
    return command, said["en-gb"]


def test_the_machines_language_makes_no_difference(refused, tmp_path):
    command, english = refused
    assert english in manage(tmp_path, *command, **GERMAN_MACHINE).stderr
    matches = ("simulate", "coco", "standard", "--matches=3")
    assert manage(tmp_path, *matches, **GERMAN_MACHINE).stdout == output_of(*matches)


def test_the_language_of_the_page_that_starts_it_makes_no_difference(refused):
    command, english = refused
    with override("de"), pytest.raises(CommandFailed) as failure:
        run_command(*command)
    assert str(failure.value) == english
