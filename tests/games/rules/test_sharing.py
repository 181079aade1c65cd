"""Several seats on one device."""

import pytest

from games.rules import GAMES
from games.rules.dance.deck import CARDS, REST
from tests.games.rules.harness import EVERY_TABLE, all_but_the_last, random_match
from tests.games.rules.playing import Sitting

GUESS = [3]


@pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)
def test_one_seat_of_a_device_has_a_secret_at_a_time_and_each_has_its_whole_time(game, variant, players):
    devices, whole_time = all_but_the_last(players), {"look": 20_000, "bend": 60_000}
    moments = random_match(game, variant, players, devices=devices, target=3)
    for moment in moments:
        prompts = GAMES[game].prompts(moment.table.game)
        secret = [seat for seat in prompts if prompts[seat].kind in ("uncover", "close", *whole_time)]
        assert len({devices[seat] for seat in secret}) == len(secret)
        for prompt in prompts.values():
            assert (
                prompt.deadline - prompt.opens_at == whole_time.get(prompt.kind)
                or prompt.kind not in whole_time
            )
    assert {m.seat for m in moments if m.move == {"type": "uncover"}} == {
        s for s in range(players) if not devices[s]
    }


def test_looks_go_round_from_the_roller_while_a_remote_seat_looks_at_once():
    table = Sitting("coco", "standard", 3, starter=1, devices=(0, 0, 2))
    assert table.asked == {1: "look", 2: "look"}
    assert table.refusal(0, "look", hour=2) == "not-your-turn"
    table.play(1, "look", hour=2)
    table.play(2, "look", hour=2)
    assert table.asked == {1: "uncover", 2: "close"}
    assert (len(table.view(1).shown), len(table.view(2).shown)) == (0, 1)
    table.play(2, "close")
    table.now = 19_000
    table.play(1, "uncover")
    assert (len(table.view(1).shown), table.deadline) == (1, 23_000)
    assert table.refusal(1, "uncover") == "wrong-phase"
    table.play(1, "close")
    assert (table.asked, table.deadline) == ({0: "look"}, 39_000)
    table.run_out_the_clock()
    assert table.asked == {1: "roll"}


def test_a_coconut_that_nobody_uncovers_closes_unseen():
    table = Sitting("coco", "standard", 2, devices=(0, 0), helped=(0,))
    table.play(0, "look", hour=2)
    assert table.run_out_the_clock() == []
    assert (table.asked, table.view(0).notes) == ({1: "look"}, ())


def test_notes_are_uncovered_before_a_guess_and_all_see_its_outcome():
    table = Sitting("coco", "standard", 2, devices=(0, 0), helped=(0,))
    table.arrange(ring=tuple(range(6)))
    for seat in (0, 1):
        for kind, fields in (("look", {"hour": 2}), ("uncover", {}), ("close", {})):
            table.play(seat, kind, **fields)
    table.play(0, "roll", draws=GUESS)
    assert (table.asked, table.view(0).notes) == ({0: "uncover"}, ())
    table.play(0, "uncover")
    assert (table.asked, len(table.view(0).notes)) == ({0: "guess"}, 1)
    assert [event["type"] for event in table.play(0, "guess", hour=4, colour=0)] == ["lay-down", "guess"]
    assert (table.asked, table.view(0).notes, table.view(0).shown) == ({0: "uncover"}, (), ())
    table.play(0, "uncover")
    table.play(0, "close")
    table.play(1, "roll", draws=GUESS)
    assert [event["type"] for event in table.play(1, "guess", hour=4, colour=2)] == ["guess"]
    assert (table.asked, table.scores) == ({0: "roll"}, (0, 1))  # a monkey that was won is no secret


def test_each_bends_in_turn_and_then_all_search_at_once():
    table = Sitting("dance", "classic", 3, devices=(0, 0, 2))
    assert table.asked == {0: "uncover", 2: "bend"}
    assert table.refusal(0, "ready", pose=CARDS[0]) == table.refusal(2, "uncover") == "wrong-phase"
    assert table.refusal(1, "uncover") == "not-your-turn"
    table.play(2, "ready", pose=CARDS[2])
    table.now = 50_000
    table.play(0, "uncover")
    table.play(0, "draft", pose=CARDS[0])
    assert table.run_out_the_clock() == [{"type": "time-out", "seat": 0}]
    assert (table.now, table.asked, table.deadline) == (110_000, {1: "uncover"}, 170_000)
    table.play(1, "uncover")
    table.play(1, "ready", pose=CARDS[1])
    table.run_out_the_clock()
    assert table.asked == dict.fromkeys(range(3), "search")
    assert table.view(None).poses == CARDS[:3]


def test_uncovering_again_shows_no_earlier_pose_and_gains_no_time():
    table = Sitting("dance", "duel", 2, devices=(0, 0))
    table.play(0, "uncover")
    table.play(0, "draft", pose=CARDS[0])
    table.now = 30_000
    table.play(0, "uncover")
    assert (table.view(0).poses[0], table.deadline) == (REST, 60_000)
