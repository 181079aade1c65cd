import pytest

from games.rules import GAMES, variant_for
from games.rules.base import IllegalMove
from games.rules.dance.deck import CARDS, REST
from tests.games.rules.playing import DanceSitting

DANCE = GAMES["dance"]


def test_the_variants_have_their_sizes_coconuts_targets_and_tolerances():
    assert {k: (list(v.players), v.coconuts, v.target, v.tolerance) for k, v in DANCE.variants.items()} == {
        "classic": ([3, 4], 3, 4, 25),
        "classic-beginner": ([3, 4], 3, 4, 29),
        "classic-professional": ([3, 4], 3, 4, 18),
        "duel": ([2], 2, 8, 25),
        "duel-beginner": ([2], 2, 8, 29),
        "duel-professional": ([2], 2, 8, 18),
        "simple": ([3, 4], 1, 4, 29),
    }
    assert variant_for("dance", "classic-beginner", 2) == "duel-beginner"


def test_all_cards_are_shuffled_and_laid_out():
    grid = DanceSitting().view(None).grid
    assert sorted(grid) == list(range(25)) != list(grid)


def test_ready_is_public_and_final_and_the_pose_is_secret_until_the_reveal():
    table = DanceSitting()
    assert table.play(1, "ready", pose=list(CARDS[3])) == [{"type": "ready", "seat": 1}]
    assert table.view(0).waiting_for == (0, 2)
    assert table.refusal(1, "draft", pose=list(REST)) == "not-your-turn"
    table.play(0, "ready", pose=list(CARDS[4]))
    table.play(2, "ready", pose=list(CARDS[5]))
    assert table.state.phase == "count-in"
    assert table.view(0).poses == (CARDS[4], None, None)
    assert table.view(None).poses == (None, None, None)
    assert table.refusal(0, "place", card=3) == "wrong-phase"
    table.run_out_the_clock()
    assert table.view(None).poses == (CARDS[4], CARDS[3], CARDS[5])


def test_when_bending_time_is_up_the_draft_counts():
    table = DanceSitting()
    assert table.play(0, "draft", pose=list(CARDS[7])) == []
    for _ in range(3):
        table.run_out_the_clock()
    assert table.state.scoring.matched == (7, None, None)


@pytest.mark.parametrize("variant", ["duel", "duel-beginner", "duel-professional"])
@pytest.mark.parametrize("direction", [1, -1])
def test_the_tolerance_is_exact_and_wraps(variant, direction):
    table, card = DanceSitting(variant, 2), next(n for n, pose in enumerate(CARDS) if 0 in pose)
    off = direction * DANCE.variants[variant].tolerance
    just_in = [(angle + off) % 360 for angle in CARDS[card]]
    table.play(0, "ready", pose=just_in)
    table.play(1, "ready", pose=[*just_in[:7], (just_in[7] + direction) % 360])
    table.run_out_the_clock()
    table.search()
    assert table.state.scoring.matched == (card, None)


def test_a_monkey_that_shows_a_card_no_longer_on_the_table_is_mis_bent():
    table = DanceSitting()
    table.give(1, 0, 0)
    table.round([24, 1, 2])
    assert table.scores == (0, 0, 0)
    assert table.state.box == (24,)


def test_only_a_gap_a_second_coconut_and_a_missing_coconut_are_refused():
    table = DanceSitting()
    table.give(1, 0, 0)
    table.reveal(0, 1, 2)
    assert table.refusal(0, "place", card=24) == "no-such-card"
    table.play(0, "place", card=0)
    assert table.refusal(0, "place", card=0) == "card-covered"
    table.play(0, "place", card=10)
    table.play(0, "place", card=11)
    assert table.refusal(0, "place", card=1) == "not-your-turn"
    assert table.view(None).coconuts_left == (0, 3, 3)


def test_the_order_of_arrival_decides_and_a_won_card_leaves_a_gap():
    table = DanceSitting()
    place = table.state.grid.index(0)
    table.round([0, 1, 2], (2, 0), (1, 0))
    assert table.state.hands == ((), (), (0,))
    assert table.state.grid[place] is None
    assert (table.state.round, table.view(0).coconuts_left) == (2, (3, 3, 3))


def test_the_search_ends_when_everyone_is_out_of_coconuts_or_done():
    table = DanceSitting("duel", 2)
    table.reveal(0, 1)
    table.play(0, "done")
    table.play(1, "place", card=0)
    assert table.state.phase == "search"
    table.play(1, "place", card=1)
    assert table.scores == (0, 2)


@pytest.mark.parametrize(("pace", "bend", "search"), [("normal", 60, 30), ("relaxed", 120, 60)])
def test_the_clocks_of_each_pace(pace, bend, search):
    table = DanceSitting("duel", 2, pace=pace)
    assert table.deadline == bend * 1000
    table.reveal(0, None)
    assert table.deadline == table.now + search * 1000
    table.run_out_the_clock()
    table.run_out_the_clock()
    assert (table.asked, table.deadline) == ({0: "pick"}, table.now + 20_000)
    assert [event["type"] for event in table.run_out_the_clock()] == ["time-out", "pick", "round"]
    assert table.scores == (1, 0)


def test_a_mis_bend_is_announced_after_the_search_and_the_pick_can_win():
    table = DanceSitting("duel", 2)
    table.give(7, 7)
    table.reveal(None, 1)
    assert table.view(1).scoring is None
    table.search((0, 1))
    assert table.view(1).scoring.score.mis_bent == (0,)
    table.all_say("next")
    assert table.refusal(0, "pick", card=3) == "not-your-turn"
    assert table.refusal(1, "pick", card=24) == "no-such-card"
    table.play(1, "pick", card=3)
    assert [(place.score, place.won) for place in table.outcome.places] == [(7, False), (8, True)]


def test_the_most_cards_win_once_anyone_has_reached_the_target():
    table = DanceSitting()
    table.give(3, 3, 0)
    table.round([0, 1, 2], (0, 1), (1, 0), (1, 2))
    assert [(place.place, place.won) for place in table.outcome.places] == [(2, False), (1, True), (3, False)]


def test_equal_totals_win_together():
    table = DanceSitting()
    table.give(3, 3, 0)
    table.round([0, 1, 2], (0, 1), (1, 0))
    assert [(place.place, place.won) for place in table.outcome.places] == [(1, True), (1, True), (3, False)]


def test_in_simple_the_monkey_goes_round_and_its_bender_has_no_coconut():
    table = DanceSitting("simple", 3, starter=2)
    for card, bender in enumerate((2, 0, 1, 2)):
        assert table.asked == {bender: "bend"}
        table.reveal(card)
        assert table.refusal(bender, "place", card=card) == "not-your-turn"
        table.search(((bender + 1) % 3, card))
        table.all_say("next")
    assert table.scores == (2, 1, 1)


@pytest.mark.parametrize(("on_table", "then"), [(10, 10), (9, 22)])
def test_the_box_is_dealt_back_below_ten_cards(on_table, then):
    table = DanceSitting()
    table.give(1, 1, 1)
    box = tuple(range(on_table, 22))
    table.arrange(box=box, grid=tuple(None if card in box else card for card in table.state.grid))
    before = table.state.grid
    table.round([0, 1, 2])
    assert len(table.state.cards) == then
    assert all(old in (None, new) for old, new in zip(before, table.state.grid, strict=True))


@pytest.mark.parametrize(("variant", "last_round"), [("classic", 20), ("simple", 30)])
@pytest.mark.parametrize("cards", [0, 1])
def test_after_the_last_round_the_most_cards_win_and_none_is_void(variant, last_round, cards):
    table = DanceSitting(variant)
    table.give(0, cards, 0)
    for _ in range(last_round):
        assert table.outcome is None
        table.round(range(len(table.asked)))
    assert table.outcome.void == (cards == 0)
    assert [place.won for place in table.outcome.places] == [False, cards == 1, False]


def sit_out_a_round(table, active):
    number = table.state.round
    for seat in active:
        table.play(seat, "draft", pose=list(CARDS[seat]))
    while table.state.round == number and not table.outcome:
        table.run_out_the_clock()


def test_two_silent_rounds_in_a_row_bring_a_stand_in():
    table = DanceSitting()
    sit_out_a_round(table, active=[0])
    sit_out_a_round(table, active=[0, 1])
    assert table.table.holders == ("person", "person", "stand-in")
    sit_out_a_round(table, active=[0])
    assert table.table.holders[1] == "person"


def test_no_stand_in_comes_once_the_match_is_over():
    table = DanceSitting()
    table.give(3, 0, 0)
    table.arrange(round=19)
    sit_out_a_round(table, active=[1, 2])
    sit_out_a_round(table, active=[1, 2])
    assert (table.outcome.places[0].won, table.outcome.places[0].abandoned) == (True, False)


@pytest.mark.parametrize(
    "pose", [None, 7, [0] * 7, [0] * 9, ["0"] * 8, [True] * 8, [float("nan")] * 8, [10**400] * 8]
)
def test_a_pose_must_be_eight_angles(pose):
    with pytest.raises(IllegalMove, match="bad-pose"):
        DANCE.read_move({"type": "ready", "pose": pose})


def test_angles_are_kept_as_whole_degrees_and_a_card_number_is_dropped():
    move = DANCE.read_move({"type": "ready", "pose": [-90, 359.7, 720, 1.2, 0, 0, 0, 0], "card": 3})
    assert move == {"type": "ready", "pose": [270, 0, 0, 1, 0, 0, 0, 0]}
