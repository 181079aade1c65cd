import re

import pytest
from django.test import Client
from django.urls import reverse

from games.ladder import RUNGS
from games.models import Match, Result
from stats.derived import catch_up
from tests.support.ladder import played_against
from tests.support.matches import TABLET, play_to_end, started
from tests.support.people import client_of, people, person
from tests.support.results import day, played

pytestmark = pytest.mark.django_db


def part(client, route, match, **query):
    return client.get(reverse(route, args=[match.key]), query).text


def next_steps(html):
    return [
        " ".join(re.sub("<[^>]*>", "", each).split())
        for each in re.findall(r"primary big[^>]*>(.*?)</[ab]", html, re.S)
    ]


def test_a_first_win_brings_a_rung_and_badges_and_leads_to_the_next_opponent():
    mira = person()
    match, client = played_against(1, mira, "hard"), client_of(mira)
    personal = part(client, "ending", match)
    for words in ("You have climbed to rung 1!", "First swing", "First banana", 'class="coaching"'):
        assert words in personal
    assert "Rating" not in personal
    assert "data-cheer" in part(client, "table", match)
    assert next_steps(part(client, "table_after", match)) == ["Meet Chirpy Chick"]


def test_what_was_earned_before_is_no_news():
    mira = person()
    played(mira, RUNGS["coco"][0].bot(), at=day(0))
    match = played_against(1, mira, "hard")
    assert 'class="gain"' not in part(client_of(mira), "ending", match)


@pytest.mark.parametrize("game", ["coco", "dance"])
def test_a_loser_gets_a_kind_line_and_their_slip_to_try_again(game):
    mira = person()
    match, client = played_against(8, mira, "3", game), client_of(mira)
    assert "data-cheer" not in part(client, "table", match)
    assert reverse("training:retry", args=[match.pk]) in part(client, "ending", match)
    assert next_steps(part(client, "table_after", match)) == [f"Meet {RUNGS[game][0].name}"]


def test_one_loss_to_the_rung_that_fits_leads_to_a_rematch():
    mira = person()
    played(mira, RUNGS["coco"][5].bot(), at=day(0))
    match = played_against(7, mira, "easy")
    assert next_steps(part(client_of(mira), "table_after", match)) == ["Play again"]


def test_the_rating_is_asked_for_until_it_is_there_but_not_for_ever(clock):
    pair = people(2)
    match, client = play_to_end(started(pair), clock), client_of(pair[0])
    assert "asked=1" in part(client, "ending", match)
    assert "asked=2" in part(client, "ending_ratings", match, asked=1)
    assert "hx-get" not in part(client, "ending_ratings", match, asked=5)
    catch_up()
    shown = [part(client_of(player), "ending_ratings", match, asked=1) for player in pair]
    assert sorted("rating up" in each for each in shown) == [False, True]
    assert all(re.search(r"Rating \d+", each) and "hx-get" not in each for each in shown)


def test_on_a_shared_device_each_child_has_their_own_gains_and_the_last_has_the_coach(clock):
    match, tablet = play_to_end(started(people(2), sharing=[0, 1]), clock), Client()
    tablet.cookies.load(dict([TABLET]))
    gains, coaching = part(tablet, "ending", match).split('class="coaching"')
    assert (gains.count("First swing"), gains.count("First banana")) == (2, 1)
    winner, last = (placing.player.name for placing in match.result.placings.all())
    assert (winner in coaching, last in coaching) == (False, True)


def test_a_watcher_a_league_table_and_a_void_match_each_have_one_next_step(clock, client):
    pair = people(2)
    match, own = play_to_end(started(pair), clock), client_of(pair[0])
    watched = client.get(reverse("watch", args=[match.watch_key])).text
    assert (next_steps(watched), "data-cheer" in watched, match.key in watched) == (["Play too"], True, False)
    Match.objects.update(is_fixture=True)
    assert next_steps(part(own, "table_after", match)) == ["What’s next?"]
    Result.objects.update(void=True)
    assert "data-say-next" not in part(own, "ending", match)


def test_a_match_that_does_not_replay_loses_only_the_coach(caplog):
    mira = person()
    match = played_against(1, mira, "hard")
    match.moves.filter(number=1).delete()
    personal = part(client_of(mira), "ending", match)
    assert ("First banana" in personal, "coaching" in personal) == (True, False)
    assert "cannot replay" in caplog.text
