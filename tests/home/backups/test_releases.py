"""Each release's data must go on working. scripts/make_release_fixture.py writes tests/releases/."""

import gzip
import json
import tomllib
from dataclasses import asdict
from datetime import date

import pytest
from django.test import Client

from accounts import site_name
from accounts.models import Player, SiteDetails
from clubs import tablets
from clubs.models import Club
from games.ladder import highest_beaten
from games.live.clock import keep_heartbeat
from games.models import Match
from home.privacy.retention import who_is_next
from leagues.actions import evenings, rounds, seasons
from leagues.models import Season
from leagues.standings import standings
from stats.honours import trophies_in
from stats.training import workouts
from stats.training.summary import training_of
from stats.training.trainers import trainer_of
from tests.support.commands import manage, output_of
from tests.support.evenings import record_all
from tests.support.matches import TABLET, play_to_end
from tests.support.people import client_of
from tests.support.server import ROOT

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "releases").glob("*/facts.json"))
A_YEAR_MS = 365 * 24 * 3600 * 1000
NOT_NOTED_BY_THE_FIRST = {"matches": 6, "results": 3, "running": ["coco", "dance", "dance"]}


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
    facts = NOT_NOTED_BY_THE_FIRST | json.loads((release / "facts.json").read_text())
    output_of("restore", source(release, tmp_path, facts))
    assert_verified(facts["matches"], facts["results"])
    season = Season.objects.get(league__club__slug="jungle")
    assert points_in(season) == facts["points"]

    settings.SECRET_KEY = (data_dir / "secret-key").read_text()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    for name, password in facts["log_ins"].items():
        assert Client().post("/accounts/login/", {"login": name, "password": password}).status_code == 302
    if has_school := release.name != "1.0.0":
        check_cards(facts["school"])
        check_paperwork(facts["school"], tmp_path)
        check_play_at_home(facts["school"])

    clock.outage(A_YEAR_MS)
    keep_heartbeat()
    unfinished = list(Match.objects.filter(status=Match.Status.RUNNING))
    assert sorted(match.game for match in unfinished) == facts["running"]
    for match in unfinished:
        assert not play_to_end(match, clock).result.void
    rounds.close_round(season.rounds.get(number=2), in_process=True)
    last = season.rounds.get(number=3)
    rounds.start_round(last)
    play_to_end(last.fixtures.get().match, clock)
    rounds.close_round(last, in_process=True)
    seasons.close_season(season)
    assert [row.played for row in standings(season)] == [3] * 4
    entered = finish_term_and_cup(facts["school"]) if has_school else 0
    assert_verified(facts["matches"] + 1, facts["results"] + len(unfinished) + 1 + entered)


def assert_verified(matches, results):
    assert f"Matches replayed: {matches}. Results counted: {results}." in output_of("verify")


def points_in(season):
    return {row.player.name: str(row.points) for row in standings(season)}


def check_cards(school):
    """Each of a printed card's three ways in. The first card is older than the club's language."""
    club = Club.objects.get(slug="affenbande")
    assert club.language == "de"
    assert sorted(club.cards.values_list("language", flat=True)) == ["de", "de", "de", "en-gb"]
    assert club.memberships.get(role="owner").player.user.language == "fr"
    for card in school["cards"]:
        typing, scanning, tablet = Client(), Client(), Client()
        typing.post("/accounts/login/", {"login": card["name"], "password": card["password"]})
        scanning.post(card["address"])
        tablet.cookies[tablets.COOKIE] = school["tablet"]
        tablet.post(f"/tablet/{card['player']}/", {"picture": card["pictures"]})
        user = Player.objects.get(pk=card["player"]).user_id
        assert [each.session.get("_auth_user_id") for each in (typing, scanning, tablet)] == [str(user)] * 3


def check_paperwork(school, folder):
    site_name.forget()
    about = Client().get("/about/").text
    for words in ("Affenliga am Fluss", "Förderverein der Flussschule", "verein@example.org", "Schulordnung"):
        assert words in about
    assert SiteDetails.load().delete_guests_after == 12
    assert "Ömer" in Client().get(school["parent"]).text

    club = Club.objects.get(slug="affenbande")
    consents = club.memberships.exclude(consent_on=None).values_list("player__name", "consent_on")
    assert list(consents) == [("Ömer", date(2021, 3, 5))]
    [leaver], _ = who_is_next(club, 10)
    assert (leaver.player.name, leaver.player.deletion_notices.get().days_left) == ("Theo", 28)

    (roster := folder / "roster.csv").write_text('name,role\n"Lee, Ann",member\n')
    output_of("import_roster", roster, "--club", club.slug)
    assert club.memberships.filter(player__name="Lee, Ann").exists(), "the club chose not to turn names round"


def check_play_at_home(school):
    family = Client()
    family.cookies.load(dict([TABLET]))
    for address in school["shared"]:
        assert family.get(address).status_code == 200
        assert Client().get(address).status_code != 200

    mira = Player.objects.get(name="Mira")
    against_a_rung = Match.objects.get(removals__player__name="Jonas", seats__player__bot_level="2")
    former, present = school["replaced"]
    assert against_a_rung.get_absolute_url() == present
    assert client_of(mira).get(former).headers["Location"] == present
    assert highest_beaten([mira.pk])[mira.pk] == school["ladder"] != {}
    assert asdict(training_of([mira.pk])[mira.pk]) == school["training"]
    asking = [workout for workout in mira.workouts.filter(kind="slips") if workout.is_asking]
    assert asking
    for workout in asking:
        right = trainer_of(workout.game).solution(workout.task)
        assert workouts.answer(workout, "1", right).verdict["right"]


def finish_term_and_cup(school):
    """Returns how many results that took."""
    club = Club.objects.get(slug="affenbande")
    all_seasons = Season.objects.filter(league__club=club)
    term, cup = (all_seasons.get(league__name=name) for name in ("Freitag", "Bananenpokal"))
    assert points_in(term) == school["term"]
    [won] = trophies_in(all_seasons).values()
    assert [[trophy.player_id, trophy.medal] for trophy in won] == school["trophies"]

    entered = 0
    for season, evening in ((term, 2), (cup, 1)):
        while sitting := season.rounds.exclude(status="closed").first():
            evenings.start_sitting(sitting, in_process=True)
            entered += sitting.fixtures.count()
            record_all(sitting)
            rounds.finish(sitting)
        evenings.end_evening(season, evening, in_process=True)
    played = {row.player.name: row.played for row in standings(term)}
    assert played == dict.fromkeys(school["term"], 4) | {"Ömer": 2}  # his parent had said no to the second
    assert [won[0].is_title for won in trophies_in(all_seasons).values()] == [True, True]
    return entered
