"""A third game on its way through the site. test_third_game.py runs this with the toy's settings."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from clubs.members import Refused
from games import lobby
from games.audit import faults_of
from games.models import Match, Result
from leagues.actions import rounds
from leagues.standings import standings
from stats.derived import catch_up
from tests.support.commands import output_of
from tests.support.leagues import owner_of, play_round, season_of
from tests.support.matches import play_to_end, started, state_of
from tests.support.people import client_of, club_with, people, person
from tests.support.sockets import seated

pytestmark = pytest.mark.django_db


def text(client, address, **query):
    response = client.get(address, query, follow=True)
    assert response.status_code == 200, address
    return response.text


def test_it_needs_no_migration():
    assert "No changes" in output_of("makemigrations", "--check", "--dry-run")


def test_from_the_front_page_to_the_leaderboard(site):
    mira, jonas = players = people(2)
    client = client_of(mira)
    assert "Take the most bananas." in text(client, "/")
    assert "Banana Grab" in text(client, "/tables/")
    assert "one or two bananas" in text(client, "/games/toy/rules/")
    assert 'name="size" value="3" checked' in text(client, "/games/toy/new/")
    choices = {"size": 2, "way": "standard", "pace": "normal", "rated": "rated", "listed": "listed"}
    table = client.post("/games/toy/new/", choices).url
    assert "Greedy" in text(client_of(jonas), "/tables/")
    client_of(jonas).post(f"{table}join/")
    Match.objects.update(starter=0)
    assert "5 bananas" in client.post(f"{table}start/", follow=True).text

    match = Match.objects.get()
    with seated(site, match, mira) as first, seated(site, match, jonas) as second:
        for count, sentence in ((3, "You cannot carry so many."), (0, "You cannot do that now.")):
            first.move("take", count=count)
            assert first.receive("refused")["message"] == sentence
        for number, (line, count) in enumerate(((first, 2), (second, 1), (first, 2))):
            line.catch_up(number)
            line.move("take", count=count)
        second.catch_up(3)
    assert second.events[-1]["words"] == "Mira takes 2."
    assert "wins!" in second.parts["ending"]

    result = Result.objects.get()
    page = text(client, reverse("result", args=[result.pk]))
    assert all(words in page for words in ("Banana Grab", "Greedy", "Jonas takes 1."))
    assert "Ask the coach" not in page
    assert client.get(reverse("coach:match", args=[match.key])).status_code == 404
    assert "Banana Grab" not in text(client, "/coach/")
    assert "0 bananas" in text(client, reverse("replay_frames", args=[result.pk]))
    catch_up()
    board = text(client, "/leaderboard/", game="toy", by="wins")
    assert board.index(f"/players/{mira.pk}/") < board.index(f"/players/{jonas.pk}/")
    assert "Grabs" in text(client, "/charts/", game="toy")
    assert "Banana Grab: Greedy" in text(client, reverse("player_statistics", args=[players[0].pk]))
    assert "Greedy" in text(client, "/history/", game="toy")
    assert json.loads(text(client, "/api/v1/matches", game="toy"))["items"][0]["id"] == result.pk


def test_the_other_games_keep_their_words():
    assert started(people(2)).get_variant_display() == "Standard"


def test_a_league_its_export_and_an_import(clock, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    season = season_of(6, ["toy/standard"], table_size=3)
    client, (first, second) = client_of(owner_of(season)), season.rounds.all()
    assert "Add bananas" in text(client, first.get_absolute_url())
    play_round(first)
    second.fixtures.update(online=True)
    rounds.start_round(second)
    for fixture in second.fixtures.all():
        play_to_end(fixture.match, clock)
    assert [row.played for row in standings(season)] == [2] * 6

    exported = client.get(reverse("files:results", args=["jungle", "csv"])).content
    assert exported.count(b"Banana Grab") == 12
    owner = person("Olga")
    other, client = club_with(owner, slug="other"), client_of(owner)
    upload = {"file": SimpleUploadedFile("results.csv", exported)}
    preview = client.post(reverse("files:import_results", args=["other"]), upload).url
    assert "Greedy" in text(client, preview)
    client.post(preview, {"import": ""})
    assert list(other.results.values_list("game", "size")) == [("toy", 3)] * 4


def test_options_are_played_replayed_downloaded_and_kept_for_a_rematch(clock):
    mira = person()
    match = started([mira], "toy", bots=["easy"], options={"bananas": 9}, pace="relaxed", rated=False)
    assert state_of(match).left == 9
    assert play_to_end(match, clock).result.length == 9
    assert faults_of(match) == []
    document = json.loads(text(client_of(mira), reverse("match_json", args=[match.result.pk])))
    assert document["options"] == {"bananas": 9}
    again = lobby.rematch(match, mira)
    assert (state_of(again).left, again.pace, again.rated) == (9, "relaxed", False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"apples": 3}, "no option “apples”"), ({"bananas": 4}, "one of: 3, 5, 9"), ({"bananas": 3.0}, "3.0")],
)
def test_an_option_that_the_game_does_not_declare_is_refused(options, cause):
    with pytest.raises(Refused, match=cause):
        lobby.open_table(person(), "toy", "standard", 2, options=options)
    assert not Match.objects.exists()


def test_simulate():
    assert "Mean length: 5.0 grabs" in output_of("simulate", "toy", "standard", "--matches", 3)
