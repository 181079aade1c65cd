import random

import pytest

from games.bots import BOTS, LADDERS, RUNG_LEVELS, bot_at
from games.bots.selfplay import play_out
from games.rules import GAMES

FOR_TWO = [("coco", "standard"), ("dance", "duel")]


def share_won(game, variant, level, other, matches, seed=0):
    luck, wins = random.Random(seed), 0
    for number in range(matches):
        levels = [level, other] if number % 2 else [other, level]
        wins += play_out(GAMES[game], variant, levels, luck).outcome.places[levels.index(level)].won
    return wins / matches


@pytest.mark.parametrize(("game", "variant"), FOR_TWO)
@pytest.mark.parametrize("rung", range(2, 9))
def test_each_rung_beats_the_one_below_often_but_far_from_always(game, variant, rung):
    # So few matches are a rough measure. After a change to a bot, go by the table in docs/bots.md.
    assert 0.58 <= share_won(game, variant, str(rung), str(rung - 1), 100) <= 0.8


@pytest.mark.parametrize(("game", "variant"), FOR_TWO)
def test_the_ladder_begins_below_easy_and_ends_at_hard(game, variant):
    assert share_won(game, variant, "1", "easy", 30) < 0.5
    assert type(bot_at(game, "8")) is type(BOTS[game]["hard"])
    assert len(LADDERS[game].rungs) == len(RUNG_LEVELS)
