import json
import random
from dataclasses import replace

import pytest

from games.bots import LEVELS, RUNG_LEVELS
from games.bots.minds import AT_A_SHARED_DEVICE_MS, Mind, next_due, think
from games.bots.selfplay import play_out
from games.rules import GAMES
from games.rules.base import with_item
from tests.games.rules.harness import EVERY_TABLE, random_match, twin
from tests.games.rules.playing import CocoSitting, DanceSitting

SOME_TABLES = [("coco", "expert", 3), ("dance", "classic", 3), ("dance", "duel", 2)]


def minds_of_seat_0(game, variant, players, level, disguise=lambda table: table, store=lambda mind: mind):
    """What a bot would have remembered and planned after each move of a random match."""
    minds, luck, history = with_item((None,) * players, 0, Mind(level)), random.Random(0), []
    for moment in random_match(game, variant, players)[:300]:
        table = replace(disguise(moment.table), holders=with_item(("person",) * players, 0, "bot"))
        minds = think(GAMES[game], table, minds, moment.seat, moment.events, moment.at, luck)
        history.append(minds[0])
        minds = with_item(minds, 0, store(minds[0]))
    assert any(mind.plan for mind in history)
    return history


@pytest.mark.parametrize("level", [*LEVELS, *RUNG_LEVELS[::3]])
@pytest.mark.parametrize("table", SOME_TABLES)
def test_what_the_seat_was_never_shown_changes_no_move(table, level):
    luck = random.Random(1)
    disguised = minds_of_seat_0(*table, level, disguise=lambda real: twin(table[0], real, 0, luck))
    assert disguised == minds_of_seat_0(*table, level)


@pytest.mark.parametrize("level", [*LEVELS, *RUNG_LEVELS[::3]])
@pytest.mark.parametrize("table", SOME_TABLES)
def test_memory_is_small_and_survives_being_stored(table, level):
    def store(mind):
        text = json.dumps(mind.memory)
        assert len(text) < 100
        return replace(mind, memory=json.loads(text))

    assert minds_of_seat_0(*table, level, store=store) == minds_of_seat_0(*table, level)


@pytest.mark.parametrize("known", [LEVELS, RUNG_LEVELS[::3]])
@pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)
def test_bots_finish_every_variant_in_time_and_never_move_at_once(game, variant, players, known):
    levels = [known[(seat + players) % 3] for seat in range(players)]
    match = play_out(GAMES[game], variant, levels, random.Random(0))
    assert not match.outcome.void
    assert not any(event["type"] == "time-out" for move in match.moves for event in move.events)
    last_moved = dict.fromkeys(range(players), 0)
    for move in match.moves:
        if move.seat is not None:
            assert move.at - last_moved[move.seat] >= 600
            last_moved[move.seat] = move.at


def test_an_easy_bot_stands_in_waits_out_a_pause_and_hands_the_seat_back():
    table, luck = CocoSitting(players=2), random.Random(0)
    minds = think(table.rules, table.table, (None, None), None, [], 0, luck)
    assert next_due(table.rules, table.table, minds).seat is None
    events = table.play(0, "leave")
    minds = think(table.rules, table.table, minds, 0, events, 0, luck)
    due = next_due(table.rules, table.table, minds)
    assert (minds[0].level, due.seat, due.move) == ("easy", 0, {"type": "roll"})
    table.play(None, "pause")
    assert next_due(table.rules, table.table, minds).seat is None
    table.now = 60_000
    table.play(None, "resume")
    assert next_due(table.rules, table.table, minds).at == due.at + 60_000
    events = table.play(0, "return")
    assert think(table.rules, table.table, minds, 0, events, table.now, luck) == (None, None)


@pytest.mark.parametrize(("game", "variant"), [("coco", "standard"), ("dance", "duel")])
@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below(game, variant, better, worse):
    luck, wins = random.Random(0), 0
    for number in range(40):
        levels = [better, worse] if number % 2 else [worse, better]
        wins += play_out(GAMES[game], variant, levels, luck).outcome.places[levels.index(better)].won
    assert wins >= 0.65 * 40


def test_a_stand_in_does_not_keep_a_shared_device_from_the_next_child():
    table = DanceSitting(devices=(0, 0, 0))
    table.play(0, "leave")
    events = table.play(0, "uncover")
    minds = think(table.rules, table.table, (None,) * 3, 0, events, table.now, random.Random(0))
    due = next_due(table.rules, table.table, minds)
    assert (due.move["type"], due.at) == ("ready", AT_A_SHARED_DEVICE_MS)
