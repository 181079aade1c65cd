"""The time that a player is given to watch the moves that they missed."""

import json
from functools import partial

import pytest

from games.audit import faults_of
from games.live import replay_time, rooms
from games.live.play import Attempt
from games.live.writer import Writer
from games.rules import table as tables
from games.rules.base import IllegalMove
from games.rules.catching_up import MOST_CATCH_UP_MS, replay_ms
from games.rules.chance import Chance
from games.rules.coco import game as coco
from tests.games.rules.playing import CocoSitting, DanceSitting
from tests.support.matches import live, move, prompts_of, started
from tests.support.people import people

SWAP, ROLL = coco.ANIMATION_MS["swap"], coco.ANIMATION_MS["roll"]


@pytest.fixture
def writer(db, monkeypatch, settings):
    settings.WAIT_SCALE = 1
    monkeypatch.setattr(rooms, "_rooms", {})
    monkeypatch.setattr(replay_time, "_owed", [])
    monkeypatch.setattr(coco, "DIE", ("arrows",))
    return Writer()


def waiting_for_the_last_seat(clock):
    """It is to swap, with 8 s left, after a roll and three swaps. Also gives the last move before those."""
    match = started(people(4))
    for kind, fields in (("look", {"hour": 12}), ("close", {})):
        for seat in range(4):
            move(match, seat, kind, **fields)
    seen = live(match).move_count
    move(match, 0, "roll")
    for seat in range(3):
        move(match, seat, "swap", a=2, b=4)
    clock.advance(live(match).due_at - clock.now - 8_000)
    return match, seen


def enter(writer, match, seat, seen):
    viewer = rooms.Viewer(object(), match.pk, seat, seen)
    outbox = writer.play_round([], [(partial(rooms.enter, viewer), None)], [])
    return viewer, [json.loads(text) for line, text in outbox if line is viewer.line][-1]


def test_a_returning_player_gets_the_replays_time_once_and_the_match_replays(writer, clock):
    match, seen = waiting_for_the_last_seat(clock)
    _, push = enter(writer, match, 3, seen)
    assert push["clock"]["left"] == 8_000 + ROLL + 3 * SWAP
    stored = match.moves.last()
    assert (stored.made_by, stored.move) == ("clock", {"type": "catch-up", "seat": 3, "ms": ROLL + 3 * SWAP})

    _, again = enter(writer, match, 3, seen)
    assert (again["clock"], again["n"]) == (push["clock"], push["n"])
    assert len(again["events"]) == 4  # the stored move does not pass for one of the player's own
    match.refresh_from_db()
    assert faults_of(match) == []


@pytest.mark.parametrize(("seat", "missed"), [(3, 0), (0, 4), (None, 4)])
def test_no_time_is_given_for_nothing_missed_or_to_one_who_is_not_asked(writer, clock, seat, missed):
    match, seen = waiting_for_the_last_seat(clock)
    assert enter(writer, match, seat, seen + 4 - missed)[1]["clock"]["left"] == 8_000


def test_a_page_cannot_send_the_move_itself(writer, clock):
    match, _ = waiting_for_the_last_seat(clock)
    forged = Attempt(match.pk, 3, {"type": "catch-up", "seat": 3, "ms": 9000}, prompts_of(match)[3].token)
    [(_, answer)] = writer.play_round([(forged, object())], [], [])
    assert json.loads(answer)["code"] == "unknown-move"


def test_a_hidden_tab_gets_the_time_when_it_comes_into_sight(writer, clock):
    match, seen = waiting_for_the_last_seat(clock)
    viewer, _ = enter(writer, match, 3, seen + 4)
    viewer.seen = seen  # they were sent, and wait in the page
    writer.play_round([], [(partial(rooms.wake, viewer), None)], [])
    assert live(match).due_at - clock.now == 8_000 + ROLL + 3 * SWAP


def test_a_seat_taken_back_in_mid_replay_gets_the_rest_of_it(writer, clock):
    match, seen = waiting_for_the_last_seat(clock)
    move(match, 3, "leave")
    viewer, _ = enter(writer, match, 3, seen)
    before = prompts_of(match)[3].deadline
    writer.play_round([(Attempt(match.pk, 3, {"type": "return"}), viewer.line)], [], [])
    assert prompts_of(match)[3].deadline - before == ROLL + 3 * SWAP


def catch_up(table, ms):
    order = {"type": "catch-up", "seat": 0, "ms": ms}
    return tables.apply(table.rules, table.table, None, order, Chance(table.luck), table.now).state


def test_the_time_is_bounded_and_is_no_sign_of_life():
    table = CocoSitting(players=2)
    table.run_out_the_clock([coco.DIE.index("arrows")])
    before, table.table = table.deadline, catch_up(table, 10**9)
    assert (table.deadline - before, table.table.lapses) == (MOST_CATCH_UP_MS, (1, 0))


def test_no_coconut_stays_open_longer():
    table = CocoSitting(players=2)
    table.roll("eyes")
    table.play(1, "look", hour=2)
    assert catch_up(table, 5_000).game.prompts[1] == table.state.prompts[1]
    table.play(0, "look", hour=2)
    with pytest.raises(IllegalMove):
        catch_up(table, 5_000)


def test_a_game_without_animations_gives_no_time():
    table = DanceSitting()
    assert replay_ms(table.rules, [{"type": "reveal"}]) == 0
    with pytest.raises(IllegalMove):
        catch_up(table, 5_000)


def test_a_long_replay_hurries():
    assert replay_ms(coco.Coco(), [{"type": "swap"}] * 44) == (10 + 30 / 2 + 4 / 4) * SWAP
