from fractions import Fraction

import pytest

from stats.coach.coco import Known, Recall, analyse, recall, recall_by_swaps
from tests.stats.coach.recording import RecordedCoco, bots_moments


@pytest.fixture
def table():
    return RecordedCoco(players=2)


def swap(table, a, b):
    """The roller swaps on a joker. Gives the number of that move."""
    table.roll("joker")
    table.play(table.state.roller, "swap", a=a, b=b)
    return len(table.moves)


def last_guess(table, hour, colour):
    if table.state.roller != 0:
        table.roll("guess")
        table.run_out_the_clock()
    table.guess(hour, colour)
    return analyse(table.moments())[-1]


def test_following_a_seen_coconut_through_swaps_and_a_turn_is_sure(table):
    swap(table, 12, 4)
    swap(table, 6, 8)
    table.roll("turn")
    guess = last_guess(table, 7, 0)
    assert (guess.verdict, guess.chance, guess.known) == ("sure", 1, Known(7, 0, seen_at=1, swaps_since=2))


def test_a_guess_that_nobody_could_know_is_a_gamble_with_its_odds(table):
    last_guess(table, 12, 0)
    table.guess(2, 3)
    # Of the 120 arrangements left, the other's failed guess rules out the 24 with colour 3 at 2 o'clock.
    guess = last_guess(table, 4, 1)
    assert (guess.verdict, guess.chance, guess.best_chance) == ("gamble", Fraction(18, 96), Fraction(1, 4))


@pytest.mark.parametrize(("picked", "missed"), [(4, 2), (12, 0), (10, 0)])
def test_a_slip_points_to_the_swap_that_was_missed(table, picked, missed):
    swaps = [swap(table, 12, 4), swap(table, 2, 6), swap(table, 4, 8), swap(table, 2, 6)]
    guess = last_guess(table, picked, 0)
    assert (guess.verdict, guess.known.hour, guess.known.swaps_since) == ("slip", 8, 4)
    assert guess.known.lost_at.number == swaps[missed]


def test_a_slip_can_point_to_a_turn(table):
    table.roll("turn")
    assert last_guess(table, 1, 0).known.lost_at.event["type"] == "turn"


def test_passing_up_a_sure_monkey_is_a_slip_unless_it_came_off():
    missed, lucky = (last_guess(RecordedCoco(players=2), 2, colour) for colour in (3, 1))
    assert (missed.verdict, missed.known) == ("slip", Known(12, 0, seen_at=1, swaps_since=0))
    assert lucky.verdict == "gamble"


def test_repeating_a_guess_that_failed_for_another_is_a_slip(table):
    last_guess(table, 12, 0)
    table.guess(2, 3)
    guess = last_guess(table, 2, 3)
    assert (guess.verdict, guess.chance, guess.known) == ("slip", 0, None)


def test_naming_an_owned_colour_is_a_peek_and_what_it_shows_counts(table):
    last_guess(table, 12, 0)
    assert last_guess(table, 6, 0).verdict == "peek"
    assert last_guess(table, 6, 3).verdict == "sure"


def test_the_player_is_not_judged_on_what_a_stand_in_did_or_saw(table):
    last_guess(table, 12, 0)
    table.play(0, "leave")
    last_guess(table, 6, 1)
    table.play(0, "return")
    last_guess(table, 8, 3)
    assert [guess.verdict for guess in analyse(table.moments())] == ["sure", "gamble"]


def test_the_memory_score_counts_sure_guesses_and_slips_by_swaps(table):
    for _ in range(3):
        swap(table, 12, 4)
    last_guess(table, 12, 0)
    last_guess(table, 4, 0)
    last_guess(table, 12, 2)
    last_guess(table, 2, 5)
    guesses = analyse(table.moments())
    assert [guess.verdict for guess in guesses] == ["slip", "sure", "sure", "gamble"]
    assert recall(guesses).percent == 67
    assert recall_by_swaps(guesses) == {0: Recall(1, 1), 1: Recall(0, 0), 3: Recall(1, 2), 6: Recall(0, 0)}
    assert recall([]).percent is None


@pytest.mark.parametrize(
    ("variant", "players"), [("standard", 2), ("expert", 2), ("expert", 5), ("big-table-expert", 8)]
)
def test_the_hard_bot_makes_no_slips(variant, players):
    for seed in range(4):
        guesses = analyse(bots_moments("coco", variant, ["hard", *["medium"] * (players - 1)], seed))
        assert recall(guesses).percent == 100
        assert all(guess.chance == guess.best_chance for guess in guesses)
        assert all(guess.took for guess in guesses if guess.verdict == "sure")


def test_the_score_tells_the_levels_apart_and_falls_with_swaps_for_a_forgetful_player():
    easy, medium = (
        [
            g
            for seed in range(count)
            for g in analyse(bots_moments("coco", "standard", [level, "medium"], seed))
        ]
        for level, count in (("easy", 5), ("medium", 30))
    )
    assert recall(easy).percent < 25 < recall(medium).percent < 90
    assert recall_by_swaps(medium)[0].percent > recall_by_swaps(medium)[6].percent + 20
