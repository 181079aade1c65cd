"""Little ones, Normal and Own rules, and what a newcomer is given."""

import random
from statistics import mean

import pytest
from django.test import Client

from accounts.models import Player
from games.bots.selfplay import play_out
from games.models import Match
from games.presets import minutes_for
from games.rules import GAMES
from tests.support.people import client_of, person
from tests.support.results import bot, played

pytestmark = pytest.mark.django_db

LITTLE = {"target": 3, "clock": "off", "minutes": 8}


def opened(game, client=None, **fields):
    response = (client or Client()).post(f"/games/{game}/new/", fields)
    assert response.status_code == 302, response.context["form"].errors
    return Match.objects.latest("pk")


def test_a_visitor_hosts_a_table_by_link_only_without_an_account():
    assert 'value="little-ones" checked' in Client().get("/games/coco/new/").text
    assert not Player.objects.exists()
    match = opened("coco", size=3, rules="little-ones")
    assert (match.host.kind, match.listed, match.options) == (Player.Kind.GUEST, False, LITTLE)


@pytest.mark.parametrize(
    ("fields", "variant", "pace", "options"),
    [
        ({"rules": "little-ones", "size": 2}, "duel-beginner", "relaxed", LITTLE | {"cards": 9}),
        ({"rules": "normal", "size": 2, "way": "simple", "cards": 9}, "duel", "normal", {}),
        ({"rules": "own", "size": 3, "way": "simple", "target": "", "cards": ""}, "simple", "normal", {}),
        (
            {"rules": "own", "size": 2, "pace": "no-clock", "target": 6, "cards": 16, "minutes": 12},
            "duel",
            "relaxed",
            {"target": 6, "cards": 16, "minutes": 12, "clock": "off"},
        ),
    ],
)
def test_each_preset_gives_its_rules(fields, variant, pace, options):
    match = opened("dance", **fields)
    assert (match.variant, match.pace, match.options) == (variant, pace, options)


@pytest.mark.parametrize("wrong", [{"target": 6}, {"minutes": 0}, {"minutes": "soon"}, {"cards": 10}])
def test_a_rule_that_cannot_be_is_refused_beside_its_field(wrong):
    response = Client().post("/games/dance/new/", {"rules": "own", "size": 4} | wrong)
    assert list(response.context["form"].errors) == list(wrong)
    assert not Match.objects.exists()


def test_the_minutes_follow_the_choices_and_only_own_rules_show_the_rules():
    def part(**chosen):
        return Client().get("/games/coco/new/", chosen, headers={"HX-Request": "true"}).text

    assert "about 20 minutes" in part(size=4, rules="normal")
    assert "about 10 minutes" in part(size=2, rules="normal")
    assert "Colours to win" not in part(size=2, rules="normal")
    own = part(size=2, rules="own", target=4)
    assert "Colours to win" in own
    assert "about 6 minutes" in own


@pytest.mark.parametrize(("players", "target"), [(2, 3), (2, 6), (4, 4)])
def test_the_estimate_lies_between_no_memory_and_a_child_s(players, target):
    def minutes(level):
        luck, options = random.Random(1), {"target": target}
        matches = [
            play_out(GAMES["coco"], "standard", [level] * players, luck, options=options) for _ in range(5)
        ]
        return mean(len(match.moves) for match in matches) * 3 / 60

    assert minutes("medium") < minutes_for("coco", "standard", players, {"target": target}) < minutes("easy")


def test_play_now_is_gentle_until_a_newcomer_has_won_three_times():
    mira, given = person(), []
    for _ in range(4):
        client_of(mira).post("/games/coco/play/")
        match = Match.objects.latest("pk")
        given.append((match.options, [seat.helped for seat in match.seats.all()]))
        played(mira, bot(), gentle=True)
    assert given == [(LITTLE, [True, False]), *[(LITTLE, [False, False])] * 2, ({}, [False, False])]


def test_whoever_has_played_by_the_printed_rules_keeps_them():
    mira = person()
    played(bot(), mira)
    client_of(mira).post("/games/coco/play/")
    assert Match.objects.get().options == {}
    assert 'value="normal" checked' in client_of(mira).get("/games/coco/new/").text


def test_there_is_a_guided_duel():
    Client().post("/games/dance/learn/", {"variant": "duel-beginner"})
    match = Match.objects.get()
    assert (match.variant, match.size, match.guided, "minutes" in match.options) == (
        "duel-beginner",
        2,
        True,
        False,
    )
    assert Client().post("/games/dance/learn/", {"variant": "expert"}).status_code == 400
