import random
from itertools import accumulate, product

import pytest
from openskill.models import BradleyTerryFull

from stats.ratings.skill import NEW, after_match


def patterns_of_ties(size):
    for tied in product([False, True], repeat=size - 1):
        marks = [1, *(0 if is_tied else seat for seat, is_tied in enumerate(tied, 2))]
        yield list(accumulate(marks, max))


@pytest.mark.parametrize("size", range(2, 9))
@pytest.mark.parametrize("skill", [NEW, (31.0, 2.5)])
def test_among_equals_a_better_place_gains_more_and_equal_places_the_same(size, skill):
    for places in patterns_of_ties(size):
        mus = [mu for mu, _ in after_match([skill] * size, places)]
        for seat in range(size - 1):
            if places[seat] == places[seat + 1]:
                assert mus[seat] == pytest.approx(mus[seat + 1], abs=1e-8)
            else:
                assert mus[seat] > mus[seat + 1]


@pytest.mark.parametrize("skill", [NEW, (31.0, 2.5)])
def test_a_win_at_eight_seats_is_worth_more_than_at_two_but_at_most_two_and_a_half_times(skill):
    gains = [after_match([skill] * size, range(1, size + 1))[0][0] - skill[0] for size in range(2, 9)]
    assert gains == sorted(gains)
    assert 1 < gains[-1] / gains[0] <= 2.5


def test_a_duel_is_the_models_own():
    model = BradleyTerryFull()
    expected = model.rate([[model.rating(20, 4)], [model.rating(30, 7)]], ranks=[1, 2])
    for (mu, sigma), (rating,) in zip(after_match([(20, 4), (30, 7)], [1, 2]), expected, strict=True):
        assert (mu, sigma) == pytest.approx((rating.mu, rating.sigma))


def test_the_order_in_which_a_table_is_listed_makes_no_difference():
    chance = random.Random(1)
    for _ in range(50):
        seats = [((chance.uniform(10, 40), chance.uniform(1, 8)), chance.randint(1, 4)) for _ in range(6)]
        forwards = after_match(*zip(*seats, strict=True))
        assert after_match(*zip(*reversed(seats), strict=True)) == forwards[::-1]
