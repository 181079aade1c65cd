import random
from collections import Counter

import pytest

from games.rules import GAMES, variant_for
from games.rules import table as tables
from games.rules.base import IllegalMove
from games.rules.chance import Chance
from games.rules.coco.game import ANIMATION_MS
from games.rules.coco.state import DIE, Inside
from tests.games.rules.playing import CocoSitting, Sitting

COCO = GAMES["coco"]


def test_the_variants_have_their_table_sizes_and_targets():
    assert {key: (v.players[0], v.players[-1], v.target) for key, v in COCO.variants.items()} == {
        "standard": (2, 6, 6),
        "expert": (2, 6, 6),
        "big-table": (7, 8, 5),
        "big-table-expert": (7, 8, 5),
    }
    assert variant_for("coco", "expert", 8) == "big-table-expert"
    assert variant_for("coco", "standard", 9) is None
    with pytest.raises(IllegalMove, match="wrong-table-size"):
        Sitting("coco", "standard", 7)


def test_the_coconuts_are_shuffled_and_the_starter_is_drawn_by_lot():
    luck = random.Random(0)
    games = [
        tables.set_up(COCO, "standard", "normal", ["bot"] * 3, None, Chance(luck)).game for _ in range(80)
    ]
    assert {game.roller for game in games} == {0, 1, 2}
    assert {game.ring[0] for game in games} == set(range(6))


def test_everyone_looks_at_once_and_then_the_starter_rolls():
    table = Sitting("coco", "standard", 3, starter=2)
    assert table.asked == {0: "look", 1: "look", 2: "look"}
    assert table.refusal(2, "roll") == "wrong-phase"
    assert CocoSitting(starter=2).asked == {2: "roll"}


def test_the_guess_is_on_two_faces():
    assert Counter(DIE) == {"eyes": 1, "arrows": 1, "turn": 1, "guess": 2, "joker": 1}


def test_on_eyes_all_look_at_once_and_may_choose_the_same_coconut():
    table = CocoSitting()
    table.roll("eyes")
    for seat in (2, 0, 1):
        assert table.play(seat, "look", hour=4) == [{"type": "look", "seat": seat, "hour": 4}]
        assert table.view(seat).shown == (Inside(4, 2),)
    assert table.refusal(0, "look", hour=6) == "wrong-phase"
    table.play(0, "close")
    table.play(1, "close")
    assert table.asked == {2: "close"}
    table.play(2, "close")
    assert table.asked == {1: "roll"}


def test_on_arrows_all_swap_in_seat_order_from_the_roller_and_may_undo():
    table = CocoSitting(starter=1)
    before = table.colours
    table.roll("arrows")
    assert table.refusal(2, "swap", a=2, b=4) == "not-your-turn"
    assert table.refusal(1, "swap", a=2, b=2) == "same-coconut"
    assert table.refusal(1, "close") == "wrong-phase"
    table.play(1, "swap", a=2, b=8)
    assert table.colours == {**before, 2: 4, 8: 1}
    table.play(2, "swap", a=8, b=2)
    assert table.colours == before
    table.play(0, "swap", a=12, b=2)
    assert table.asked == {2: "roll"}


def test_a_turn_is_a_true_quarter_clockwise():
    table = CocoSitting()
    before = table.colours
    table.roll("turn")
    assert table.colours == {3: 0, 5: 1, 7: 2, 9: 3, 11: 4, 1: 5}
    assert table.view(0).hours == (1, 3, 5, 7, 9, 11)
    assert table.asked == {1: "roll"}
    table.roll("joker")
    assert table.refusal(1, "look", hour=12) == "no-such-coconut"
    table.run_out_the_clock()
    for _ in range(3):
        table.roll("turn")
    assert table.colours == before


def test_a_right_guess_takes_a_monkey_and_a_wrong_one_does_not():
    table = CocoSitting()
    assert table.guess(4, 2)
    assert not table.guess(4, 3)
    assert table.state.monkeys == ((2,), (), ())


def test_a_guess_opens_the_coconut_afterwards_for_the_roller_alone():
    table = CocoSitting()
    table.roll("guess")
    assert table.refusal(0, "look", hour=4) == "wrong-phase"
    assert table.refusal(0, "guess", hour=4, colour=6) == "no-such-colour"
    table.play(0, "guess", hour=4, colour=5)
    assert [table.view(seat).shown for seat in (0, 1, None)] == [(Inside(4, 2),), (), ()]
    assert table.view(None).opened == (4, None, None)
    table.play(0, "close")
    assert table.view(0).shown == ()


def test_a_right_guess_of_an_owned_colour_looks_like_a_wrong_one():
    seen = []
    for ring in ((0, 1, 2, 3, 4, 5), (1, 0, 2, 3, 4, 5)):
        table = CocoSitting()
        table.arrange(ring=ring, monkeys=((0,), (), ()))
        table.roll("guess")
        seen.append((table.play(0, "guess", hour=12, colour=0), table.view(1), table.deadline))
        assert table.view(0).shown == (Inside(12, ring[0]),)
        assert table.scores == (1, 0, 0)
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("swap", {"a": 2, "b": 4}), ("look", {"hour": 2}), ("guess", {"hour": 2, "colour": 1})],
)
def test_a_joker_is_one_action_for_the_roller_alone(kind, fields):
    table = CocoSitting()
    table.roll("joker")
    assert table.refusal(1, kind, **fields) == "not-your-turn"
    table.play(0, kind, **fields)
    if kind != "swap":
        table.play(0, "close")
    assert table.asked == {1: "roll"}


def test_the_sixth_colour_wins_at_once_and_equal_numbers_share_a_place():
    table = CocoSitting(players=4)
    table.arrange(monkeys=((1, 2, 3, 4, 5), (1,), (1, 2), (3, 4)))
    table.guess(12, 0)
    assert [(p.place, p.score, p.won) for p in table.outcome.places] == [
        (1, 6, True),
        (4, 1, False),
        (2, 2, False),
        (2, 2, False),
    ]
    assert table.deadline is None
    assert table.refusal(1, "roll") == "match-over"


@pytest.mark.parametrize("variant", ["big-table", "big-table-expert"])
def test_five_colours_win_at_a_big_table(variant):
    table = CocoSitting(variant, 7)
    table.arrange(monkeys=((1, 2, 3, 4), *[()] * 6))
    table.guess(12, 0)
    assert table.outcome.places[0].won


@pytest.mark.parametrize("hour", [12, 2], ids=["right", "wrong"])
@pytest.mark.parametrize(("variant", "players"), [("expert", 2), ("big-table-expert", 7)])
def test_an_expert_may_not_name_their_own_last_colour(variant, players, hour):
    table = CocoSitting(variant, players)
    for _ in range(players):
        table.guess(hour, 0)
    table.roll("joker")
    assert table.refusal(0, "guess", hour=12, colour=0) == "banned-colour"
    table.play(0, "guess", hour=12, colour=1)
    assert table.view(None).banned[:2] == (1, 0)


def test_standard_bans_nothing():
    table = CocoSitting(players=2)
    assert [table.guess(2, 0), table.guess(2, 0), table.guess(12, 0)] == [False, False, True]


def test_a_coconut_that_has_run_out_shows_empty_and_yields_nothing():
    table = CocoSitting("big-table", 8)
    assert [table.guess(12, 0) for _ in range(7)] == [True] * 6 + [False]
    table.roll("joker")
    table.play(7, "look", hour=12)
    assert table.view(7).shown == (Inside(12, None),)
    assert 12 in table.view(None).hours


@pytest.mark.parametrize(("pace", "to_decide", "open_for"), [("normal", 20, 4), ("relaxed", 60, 8)])
@pytest.mark.parametrize(("kind", "fields"), [("look", {}), ("guess", {"colour": 3})])
def test_the_clocks_of_each_pace(pace, to_decide, open_for, kind, fields):
    table = CocoSitting(pace=pace)
    table.roll("joker")
    assert table.deadline == ANIMATION_MS["roll"] + to_decide * 1000
    table.play(0, kind, hour=2, **fields)
    assert table.deadline == table.now + open_for * 1000
    assert table.run_out_the_clock() == []
    assert table.view(0).shown == ()
    assert table.table.lapses == (0, 0, 0)
    assert table.deadline == table.now + to_decide * 1000


def test_hasty_moves_take_no_time_from_the_next_player():
    table = CocoSitting()
    table.play(0, "roll", [DIE.index("arrows")])
    for seat in range(3):
        table.play(seat, "swap", a=2, b=4)
    shown = ANIMATION_MS["roll"] + 3 * ANIMATION_MS["swap"]
    assert table.deadline == shown + 20_000
    table.play(1, "roll", [DIE.index("guess")])
    table.play(1, "guess", hour=2, colour=0)
    table.play(1, "close")
    assert table.deadline == shown + ANIMATION_MS["roll"] + ANIMATION_MS["guess"] + 20_000


def test_the_server_rolls_looks_and_swaps_for_a_late_player():
    table = CocoSitting()
    assert [event["type"] for event in table.run_out_the_clock([DIE.index("arrows")])] == ["time-out", "roll"]
    before = table.colours
    _, swap = table.run_out_the_clock()
    assert table.colours == {**before, swap["a"]: before[swap["b"]], swap["b"]: before[swap["a"]]} != before

    table = CocoSitting()
    table.roll("eyes")
    table.play(1, "look", hour=2)
    table.play(1, "close")
    looks = [event["seat"] for event in table.run_out_the_clock() if event["type"] == "look"]
    assert looks == [0, 2]
    assert table.table.lapses == (1, 0, 1)


@pytest.mark.parametrize("symbol", ["guess", "joker"])
def test_a_guess_or_a_joker_lapses(symbol):
    table = CocoSitting()
    table.roll(symbol)
    assert table.run_out_the_clock() == [{"type": "time-out", "seat": 0}]
    assert table.asked == {1: "roll"}


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        ({}, "unknown-move"),
        ({"type": ["roll"]}, "unknown-move"),
        ({"type": "clock"}, "unknown-move"),
        ({"type": "look"}, "malformed"),
        ({"type": "look", "hour": True}, "malformed"),
        ({"type": "swap", "a": 2, "b": "4"}, "malformed"),
    ],
)
def test_a_malformed_move_is_refused(raw, code):
    with pytest.raises(IllegalMove, match=code):
        COCO.read_move(raw)


def test_a_move_keeps_only_its_own_fields():
    assert COCO.read_move({"type": "look", "hour": 2, "seat": 1}) == {"type": "look", "hour": 2}
