"""Shorter matches, no clock, a limit in minutes, and help."""

import random

import pytest

from games.bots.selfplay import play_out
from games.rules import GAMES
from games.rules.base import LEFT_ALONE_MS
from games.rules.coco.state import Inside
from tests.games.rules.harness import EVERY_TABLE, random_match
from tests.games.rules.playing import CocoSitting, Sitting


@pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)
def test_a_shorter_match_ends_as_soon_as_its_target_is_held(game, variant, players):
    rules, moments = GAMES[game], random_match(game, variant, players, target=3)
    going = [m.table.game for m in moments[:-1] if game == "coco" or m.table.game.phase == "bend"]
    assert max(max(rules.scores(state)) for state in going) < 3
    last = moments[-1].table.game
    assert max(rules.scores(last)) >= 3 or last.round == rules.variants[variant].last_round


@pytest.mark.parametrize("cards", [9, 16])
@pytest.mark.parametrize(("variant", "players"), [("duel", 2), ("classic", 4), ("simple", 3)])
def test_a_small_table_never_runs_out_of_cards_and_loses_none(variant, players, cards):
    for moment in random_match("dance", variant, players, cards=cards):
        state = moment.table.game
        assert len(state.grid) == cards
        assert state.phase != "bend" or len(state.cards) >= min(cards, 10)
        assert sorted([*state.cards, *state.box, *sum(state.hands, ())]) == list(range(25))
    played = play_out(GAMES["dance"], variant, ["hard"] * players, random.Random(1), options={"cards": cards})
    assert max(place.score for place in played.outcome.places) >= played.table.game.target


def test_at_the_limit_the_turn_is_played_out_and_the_monkeys_decide():
    table = CocoSitting(players=2, minutes=1)
    table.roll("guess")
    table.now = 61_000
    table.play(0, "guess", hour=12, colour=0)
    assert table.asked == {0: "close"}
    table.play(0, "close")
    assert [(place.score, place.won) for place in table.outcome.places] == [(1, True), (0, False)]


def test_at_the_limit_the_round_is_played_out():
    played = play_out(GAMES["dance"], "duel", ["hard"] * 2, random.Random(1), options={"minutes": 1})
    rounds_begun = [move.at for move in played.moves if any(e["type"] == "round" for e in move.events)]
    assert rounds_begun[-1] < 60_000 <= played.moves[-1].at
    assert played.moves[-1].move["type"] in ("next", "pick")
    assert 0 < max(place.score for place in played.outcome.places) < 8


@pytest.mark.parametrize(("game", "variant"), [("coco", "standard"), ("dance", "duel")])
@pytest.mark.parametrize("devices", [(), (0, 0)])
def test_a_table_with_no_clock_waits_and_still_ends_once_it_is_left(game, variant, devices):
    table = Sitting(game, variant, 2, clock="off", devices=devices)
    assert table.deadline == LEFT_ALONE_MS
    while not table.outcome:
        table.run_out_the_clock()
    assert table.outcome.void
    assert table.now <= 20 * 60_000


def test_notes_travel_with_the_coconuts_and_hold_only_what_that_seat_saw():
    table = Sitting("coco", "standard", 2, helped=(0,))
    table.arrange(ring=tuple(range(6)))
    for seat, hour in enumerate((2, 4)):
        table.play(seat, "look", hour=hour)
        table.play(seat, "close")
    assert [table.view(seat).notes for seat in (0, 1, None)] == [(Inside(2, 1),), (), ()]
    table.play(0, "roll", draws=[1])
    table.play(0, "swap", a=2, b=8)
    table.play(1, "swap", a=4, b=6)
    table.play(1, "roll", draws=[2])
    assert table.view(0).notes == (Inside(11, 1),)
