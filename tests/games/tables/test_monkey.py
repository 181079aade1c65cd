import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from games.rules.dance.deck import CARDS, REST
from games.tables import monkey
from games.tables.dance import art


def points_along(pose, index):
    root, middle, end = monkey.joints(pose, index)
    return [
        (a[0] + (b[0] - a[0]) * t / 8, a[1] + (b[1] - a[1]) * t / 8)
        for a, b in ((root, middle), (middle, end))
        for t in range(9)
    ]


def test_the_stored_pictures_are_up_to_date():
    for path, picture in art.pictures().items():
        assert path.read_text(encoding="utf-8") == picture, "Run manage.py draw_cards"


def test_the_sprite_has_every_card_and_every_part_it_uses():
    sprite = art.cards()
    ids = {element.get("id") for element in ElementTree.fromstring(sprite).iter()}
    toys = "".join(monkey.toy(REST, seat) + monkey.coconut(seat) for seat in range(4))
    assert {f"card-{card}" for card in range(25)} <= ids
    assert set(re.findall(r'href="#([\w-]+)"', sprite + toys)) <= ids


def test_directions_are_those_of_the_screen():
    shoulder, elbow, wrist = monkey.joints((0, 0, 0, 90, 0, 0, 0, 0), 1)
    assert elbow == pytest.approx((shoulder[0] + 32, shoulder[1]))
    assert wrist == pytest.approx((elbow[0], elbow[1] + 32))


def test_on_no_card_do_limbs_cross_each_other_or_the_face():
    for pose in CARDS:
        limbs = [points_along(pose, index) for index in range(4)]
        assert min(dist(point, (0, -51)) for limb in limbs for point in limb) > 30
        for one, other in combinations(limbs, 2):
            assert min(dist(a, b) for a in one for b in other) > 11


def test_seats_differ_in_colour_and_in_symbol():
    assert len({team.colour for team in monkey.TEAMS}) == len({team.symbol for team in monkey.TEAMS}) == 4
