import re
from itertools import islice
from pathlib import Path

from django.contrib.staticfiles import finders

from accounts.faces import FACE_NAMES, free_faces
from accounts.forms import GuestForm
from accounts.models import BOT_NAMES, Player


def test_each_face_has_a_picture_and_a_name_of_its_own():
    pictures = re.findall(r'<symbol id="avatar-(\d+)"', Path(finders.find("art/avatars.svg")).read_text())
    assert list(map(int, pictures)) == list(range(len(FACE_NAMES)))
    assert len(set(FACE_NAMES) - set(BOT_NAMES)) == len(FACE_NAMES) >= 40


def test_no_face_is_given_again_while_another_is_rarer():
    given = list(islice(free_faces([0, 0, 5]), 77))
    assert sorted(given[:38]) == [face for face in range(40) if face not in (0, 5)]
    assert sorted(given[38:]) == list(range(1, 40))


def test_the_picker_begins_with_the_chosen_face():
    picker = str(GuestForm().with_monkey_of(Player(avatar=37))["avatar"])
    assert list(map(int, re.findall(r'value="(\d+)"', picker))) == [37, *range(37), 38, 39]
