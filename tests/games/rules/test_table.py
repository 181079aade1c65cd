import pytest

from games.rules.chance import StoredChance
from games.rules.coco.state import DIE
from tests.games.rules.playing import CocoSitting

MINUTE = 60_000
TURN = [DIE.index("turn")]


def places(table):
    return [(place.place, place.won, place.abandoned) for place in table.outcome.places]


def miss_a_roll(table):
    """Seat 0 lets its roll go by, and seat 1 plays."""
    events = table.run_out_the_clock(TURN)
    table.roll("turn")
    return events


def test_three_time_outs_in_a_row_bring_a_stand_in_until_the_player_is_back():
    table = CocoSitting(players=2)
    miss_a_roll(table)
    miss_a_roll(table)
    assert table.table.holders[0] == "person"
    assert {"type": "stand-in", "seat": 0} in miss_a_roll(table)
    assert table.play(0, "return") == [{"type": "return", "seat": 0}]
    miss_a_roll(table)
    assert table.table.holders[0] == "person"


def test_a_move_starts_the_count_of_time_outs_again():
    table = CocoSitting(players=2)
    for _ in range(2):
        miss_a_roll(table)
        miss_a_roll(table)
        table.roll("turn")
        table.roll("turn")
    assert table.table.holders == ("person", "person")


def test_leaving_or_returning_twice_is_refused_and_a_bot_does_neither():
    table = CocoSitting(holders=["person", "person", "bot"])
    assert table.refusal(0, "return") == "already-done"
    table.play(0, "leave")
    assert table.refusal(0, "leave") == table.refusal(2, "return") == "already-done"


def test_stand_ins_share_the_last_place_even_if_one_reaches_the_target():
    table = CocoSitting(players=4)
    table.arrange(monkeys=((1, 2, 3, 4, 5), (1,), (1, 2), (1, 2, 3)))
    table.play(0, "leave")
    table.play(3, "leave")
    table.guess(12, 0)
    assert places(table) == [(3, False, True), (2, False, False), (1, True, False), (3, False, True)]


def test_a_player_who_came_back_has_not_abandoned():
    table = CocoSitting(players=2)
    table.arrange(monkeys=((1, 2, 3, 4, 5), ()))
    table.play(0, "leave")
    table.play(0, "return")
    table.guess(12, 0)
    assert places(table) == [(1, True, False), (2, False, False)]


@pytest.mark.parametrize("paused", [False, True])
def test_with_no_person_left_the_match_waits_ten_minutes_and_is_void(paused):
    table = CocoSitting(players=2, holders=["person", "bot"])
    table.arrange(monkeys=((), (1,)))
    if paused:
        table.play(None, "pause")
    table.now = 5_000
    table.play(0, "leave")
    assert (table.asked, table.deadline) == ({}, 5_000 + 10 * MINUTE)
    table.run_out_the_clock()
    assert table.outcome.void
    assert not any(place.won for place in table.outcome.places)


def test_a_deserted_match_goes_on_where_it_was_when_someone_returns():
    table = CocoSitting(players=2, holders=["person", "bot"])
    table.play(0, "leave")
    table.now = 9 * MINUTE
    table.play(0, "return")
    assert (table.asked, table.deadline) == ({0: "roll"}, 9 * MINUTE + 20_000)


def test_no_clock_runs_and_nobody_moves_in_a_pause():
    table = CocoSitting()
    table.now = 15_000
    table.play(None, "pause")
    assert table.refusal(0, "roll") == "table-stopped"
    assert table.refusal(None, "pause") == "already-done"
    table.now += 3 * MINUTE
    table.play(None, "resume")
    assert table.deadline == table.now + 5_000
    assert table.refusal(None, "resume") == "already-done"


def test_a_pause_ends_by_itself_but_an_adjournment_does_not():
    table = CocoSitting()
    table.play(None, "pause")
    assert table.run_out_the_clock() == [{"type": "resume"}]
    assert table.now == 30 * MINUTE
    table.play(None, "adjourn")
    for seat in range(3):
        table.play(seat, "leave")
    assert table.deadline is None
    assert table.outcome is None
    table.play(None, "resume")
    assert table.deadline == table.now + 10 * MINUTE


def test_when_time_is_called_the_places_are_as_they_stand():
    table = CocoSitting()
    table.arrange(monkeys=((1,), (1, 2), ()))
    table.play(None, "call-time")
    assert places(table) == [(2, False, False), (1, True, False), (3, False, False)]
    assert (table.asked, table.deadline) == ({}, None)


def test_a_voided_match_has_no_winner_and_takes_no_moves():
    table = CocoSitting()
    table.arrange(monkeys=((1,), (), ()))
    table.play(None, "void")
    assert table.outcome.void
    assert not table.outcome.places[0].won
    assert table.refusal(0, "roll") == "match-over"


@pytest.mark.parametrize("draws", [[], [6], [-1]])
def test_stored_chance_that_does_not_fit_is_an_error(draws):
    with pytest.raises(ValueError, match="does not fit"):
        StoredChance(draws).below(6)
