import random

import pytest

from games.bots.dance import EASY, HARD, MEDIUM
from games.rules.dance.deck import CARDS, look_alikes, matching_card
from tests.games.rules.playing import DanceSitting


def plans(bot, table, count=300):
    luck = random.Random(0)
    return [bot.decide(None, table.view(0), luck) for _ in range(count)]


def cards(bot, table):
    return [move.get("card") for _, move in plans(bot, table, 200)]


def test_hands_shake_and_easy_mis_bends_most():
    poses = [[tuple(move["pose"]) for _, move in plans(bot, DanceSitting())] for bot in (EASY, MEDIUM, HARD)]
    easy, medium, hard = (sum(matching_card(p, range(25), 25) is None for p in each) for each in poses)
    assert 60 > easy > medium > hard
    assert not set(poses[2]) & set(CARDS)


def test_easy_takes_a_look_alike_sometimes_and_medium_seldom():
    table = DanceSitting("duel", 2)
    table.reveal(0, 1)
    easy, medium = ([card for card in cards(bot, table) if card != 1] for bot in (EASY, MEDIUM))
    assert 70 > len(easy) > 2 * len(medium) > 0
    assert set(easy) <= set(look_alikes(1))


def test_hard_is_never_instant_and_look_alikes_slow_it():
    table = DanceSitting("simple", starter=1)
    table.reveal(1)
    slow = min(think_ms for think_ms, _ in plans(HARD, table))
    table.arrange(grid=tuple(None if card in look_alikes(1) else card for card in table.state.grid))
    assert 2_000 < min(think_ms for think_ms, _ in plans(HARD, table)) < slow - 500


@pytest.mark.parametrize("bot", [EASY, MEDIUM, HARD])
@pytest.mark.parametrize("first", [1, look_alikes(1)[-1]], ids=["right", "look-alike"])
def test_in_a_duel_a_bot_covers_its_own_card_second(bot, first):
    table = DanceSitting("duel", 2)
    table.reveal(3, 1)
    assert 3 not in cards(bot, table)
    table.play(0, "place", card=first)
    assert set(cards(bot, table)) == {3}


@pytest.mark.parametrize("bot", [EASY, MEDIUM, HARD])
def test_a_bot_keeps_off_a_card_that_it_shares(bot):
    table = DanceSitting("duel", 2)
    table.reveal(3, 3)
    assert set(cards(bot, table)) == {None}


@pytest.mark.parametrize("others", [(1, 1), (None, None)], ids=["twins", "mis-bent"])
def test_only_easy_falls_for_twins_and_mis_bent_monkeys(others):
    table = DanceSitting("classic-professional")
    table.reveal(3, *others)
    assert None not in cards(EASY, table)
    assert set(cards(MEDIUM, table)) == set(cards(HARD, table)) == {None}
