"""Writes tests/releases/VERSION/: a small site as this release stores it, which later ones must keep running.

    .venv/bin/python -m scripts.make_release_fixture

Run it once, just before a release. The folder of a released version never changes.
"""

import gzip
import json
import os
import random
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from django.db import connection

ROOT = Path(__file__).resolve().parent.parent
SECRET_KEY = "a key for this fixture alone"


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    target = ROOT / "tests" / "releases" / version
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "secret-key").write_text(SECRET_KEY)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", MONKEY_DATA_DIR=folder, DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        call_command("migrate", verbosity=0)
        facts = {"secret_key": SECRET_KEY, **fill()}
        call_command("rebuild_stats", verbosity=0)  # so that the stored figures are in it too
        call_command("verify")
        call_command("backup", target / "backup.zip", verbosity=0)
        connection.cursor().execute("VACUUM")
        connection.close()
        database = (Path(folder) / "db.sqlite3").read_bytes()
    (target / "db.sqlite3.gz").write_bytes(gzip.compress(database, mtime=0))
    (target / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
    print(f"Wrote {target}.")


def fill() -> dict[str, Any]:
    """A finished and a running match of each game, and a season with one round played and one under way.

    Then the school, which has what came after 1.0.0.
    """
    from clubs.children import add_children
    from games.live import clock, play
    from games.models import Match, Result
    from leagues.actions import rounds
    from leagues.standings import standings
    from scripts.release_school import fill_school
    from tests.support.leagues import season_of
    from tests.support.matches import HandClock, play_on, play_to_end, started
    from tests.support.people import PASSWORD, people

    hand_clock, players = HandClock(), people(2)
    clock.now_ms, play.luck = lambda: hand_clock.now, random.Random(1)
    season = season_of(4, ["coco/standard", "dance/classic"], online=True, round_count=3)
    [card] = add_children(season.club, ["Zoë Quill"])
    first, second, _ = season.rounds.all()

    rounds.start_round(first)
    play_to_end(first.fixtures.get().match, hand_clock)
    rounds.close_round(first, in_process=True)
    for game, variant in (("coco", "standard"), ("dance", "classic")):
        play_to_end(started(players, game, variant, bots=["medium"]), hand_clock)
    for game, variant in (("coco", "standard"), ("dance", "classic")):
        play_on(started(players, game, variant, bots=["hard"]), hand_clock, moves=14)
    rounds.start_round(second)
    play_on(second.fixtures.get().match, hand_clock, moves=6)
    return {
        "log_ins": {"Mira": PASSWORD, card.player.user.username: card.password},
        "points": {row.player.name: str(row.points) for row in standings(season)},
        "school": fill_school(players, hand_clock),
        "matches": Match.objects.count(),
        "results": Result.objects.count(),
        "running": sorted(Match.objects.filter(status=Match.Status.RUNNING).values_list("game", flat=True)),
    }


if __name__ == "__main__":
    main()
