import os
import re
import subprocess
import sys

import pytest

from games.bots import BOTS, LEVELS
from games.catalogue import CATALOGUE
from games.rules import GAMES
from tests.support.server import ROOT

APPS = ("accounts", "clubs", "config", "games", "home", "leagues", "stats")


@pytest.mark.django_db  # so that CI repeats it on PostgreSQL
def test_a_toy_game_goes_through_the_whole_site():
    """In a process of its own, since a game is registered before anything else is imported."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "--ds=tests.games.toy.settings", "tests/games/toy/journey.py"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_game_has_all_three_registrations_and_they_agree():
    assert list(CATALOGUE) == list(GAMES) == list(BOTS)
    for key, game in CATALOGUE.items():
        variants = GAMES[key].variants
        assert list(game.variant_names) == list(variants)
        assert {variants[way].family for way in game.ways} == {each.family for each in variants.values()}
        assert tuple(BOTS[key]) == LEVELS
        for variant, levels in (game.quick, game.guided):
            assert 1 + len(levels) in variants[variant].players


def test_shared_code_names_a_game_only_to_register_it():
    keys = "|".join(CATALOGUE)
    names_a_game = re.compile(rf"""["']({keys})["'/]|import .*\b({keys})\b|\.({keys})\b[.\w]* import""")
    sources = [
        *(path for app in APPS for path in (ROOT / app).rglob("*.py")),
        *ROOT.glob("templates/**/*.html"),
    ]
    its_own = re.compile(rf"{keys}|migrations|floor|clues|monkey\.py|practice|draw_cards")
    shared = [path.relative_to(ROOT) for path in sources if not its_own.search(str(path.relative_to(ROOT)))]
    assert {path.as_posix() for path in shared if names_a_game.search((ROOT / path).read_text())} == {
        "games/bots/__init__.py",
        "games/catalogue/__init__.py",
        "games/rules/__init__.py",
    }
