"""The tests' settings with a made-up second language, for a server."""

import tempfile
from pathlib import Path

import polib

from tests.settings import *  # noqa: F403
from tests.settings import DATA_DIR, LANGUAGES, LOCALE_PATHS

WORDS = {
    "Taking a break": "Belay that",
    "The table takes a break.": "All hands rest.",
    "Only the host can do that.": "Only the cap'n.",
    "The table is taking a break.": "The crew be resting.",
    "There is no coconut there.": "No nut there, matey.",
    "Little monkey": "Powder monkey",
    "Chef": "Cook",
    "Mixer": "All aboard",
    "The tempo must be from {slowest} to {fastest} beats a minute.": "Row at {slowest} to {fastest}.",
}

LANGUAGES = [*LANGUAGES, ("arr", "Pirate")]
LOCALE_PATHS = [Path(tempfile.mkdtemp(dir=DATA_DIR)), *LOCALE_PATHS]

_catalogue = polib.POFile()
_catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
_catalogue.extend(polib.POEntry(msgid=english, msgstr=pirate) for english, pirate in WORDS.items())
(LOCALE_PATHS[0] / "arr" / "LC_MESSAGES").mkdir(parents=True)
_catalogue.save_as_mofile(LOCALE_PATHS[0] / "arr" / "LC_MESSAGES" / "django.mo")
