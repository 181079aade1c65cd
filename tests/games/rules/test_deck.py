from collections import Counter
from itertools import combinations, permutations

import pytest

from games.rules.dance import deck

ALL = range(25)
LIMBS = range(4)


def shape(card, limb):
    return deck.CARDS[card][2 * limb : 2 * limb + 2]


def limbs_apart(a, b):
    return sum(shape(a, limb) != shape(b, limb) for limb in LIMBS)


def turned(pose, segment, degrees):
    return tuple((angle + degrees) % 360 if i == segment else angle for i, angle in enumerate(pose))


@pytest.mark.parametrize("limb", LIMBS)
def test_each_limb_has_five_shapes_on_five_cards_each(limb):
    assert len(deck.CARDS) == 25
    assert list(Counter(shape(card, limb) for card in ALL).values()) == [5] * 5


@pytest.mark.parametrize("limb", LIMBS)
def test_two_shapes_of_a_limb_are_sixty_degrees_apart(limb):
    for a, b in combinations({shape(card, limb) for card in ALL}, 2):
        assert max(map(deck.angle_between, a, b)) >= 60


def test_cards_differ_in_two_limbs_at_least():
    assert min(limbs_apart(a, b) for a, b in combinations(ALL, 2)) == 2


def test_each_card_has_two_to_four_look_alikes():
    for card in ALL:
        alike = tuple(other for other in ALL if limbs_apart(card, other) == 2)
        assert 2 <= len(alike) <= 4
        assert deck.look_alikes(card) == alike


def test_the_resting_pose_matches_no_card():
    assert deck.matching_card(deck.REST, ALL, 29) is None


def test_no_limb_gives_another_away():
    for seen, hidden in permutations(LIMBS, 2):
        for card in ALL:
            assert len({shape(c, hidden) for c in ALL if shape(c, seen) == shape(card, seen)}) >= 3


def test_the_keyboard_reaches_every_card():
    assert {angle for pose in (deck.REST, *deck.CARDS) for angle in pose} <= set(range(0, 360, 6))


@pytest.mark.parametrize(("a", "b", "apart"), [(350, 10, 20), (10, 350, 20), (0, 180, 180), (7, 7, 0)])
def test_angles_wrap(a, b, apart):
    assert deck.angle_between(a, b) == apart


def test_the_tolerance_is_inclusive_for_every_segment():
    for card, pose in enumerate(deck.CARDS):
        for segment in range(8):
            assert deck.matching_card(turned(pose, segment, -25), ALL, 25) == card
            assert deck.matching_card(turned(pose, segment, 26), ALL, 25) is None


def test_a_card_that_left_the_table_is_not_matched():
    assert deck.matching_card(deck.CARDS[0], range(1, 25), 29) is None


def test_one_wrong_limb_leaves_the_card_the_nearest():
    for card, pose in enumerate(deck.CARDS):
        for segment in range(8):
            assert deck.nearest_card(turned(pose, segment, 40), ALL) == card
