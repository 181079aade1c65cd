"""Which page of a shared device is sent a secret."""

from contextlib import ExitStack

import pytest
from django.test import Client

from games.rules.dance.deck import CARDS, REST
from tests.support.matches import TABLET, live, started
from tests.support.people import people
from tests.support.sockets import line_to, seated


@pytest.fixture
def open_tab(site):
    with ExitStack() as stack:

        def open_tab(match):
            line = stack.enter_context(line_to(site, f"/ws/tables/{match.key}/", cookie=TABLET))
            line.receive("table")
            return line

        yield open_tab


def play(line, seat, kind, *others, **fields):
    line.send({"type": "move", "seat": seat, "prompt": line.prompt, "move": {"type": kind, **fields}})
    push = line.receive("table", "refused")
    for other in others:
        other.catch_up(push["n"])
    return push


def is_open(line):
    return "data-colour" in line.parts["inside"]


def is_covered(line):
    return "hidden" not in line.parts["cover"].partition(">")[0]


def test_a_coconut_opens_only_on_the_page_where_the_cover_was_tapped(open_tab):
    match = started(people(3), sharing=(0, 1), pace="relaxed")
    tab, second = open_tab(match), open_tab(match)
    play(tab, 0, "look", second, hour=2)
    assert [(is_covered(each), is_open(each)) for each in (tab, second)] == [(True, False)] * 2
    assert "Mira" in tab.parts["cover"]
    play(tab, 0, "uncover", second)
    reloaded = open_tab(match)
    assert [is_open(each) for each in (tab, second, reloaded)] == [True, False, False]
    page = Client(headers={"Cookie": "=".join(TABLET)}).get(match.get_absolute_url()).text
    assert 'data-seats="0 1"' in page
    assert 'class="opened"' not in page
    assert play(reloaded, 0, "uncover")["code"] == "wrong-phase"
    push = play(tab, 0, "close")
    assert (push["seat"], list(push["prompts"]), is_open(tab)) == (1, ["1"], False)


def test_a_pose_never_comes_back_to_a_reloaded_page_or_the_next_child(open_tab):
    match = started(people(2), "dance", "duel", sharing=(0, 1))
    tab, pose, rest = open_tab(match), " ".join(map(str, CARDS[0])), " ".join(map(str, REST))
    play(tab, 0, "uncover")
    play(tab, 0, "draft", pose=CARDS[0])
    assert pose in tab.parts["draft"]
    reloaded = open_tab(match)
    assert is_covered(reloaded)
    play(reloaded, 0, "uncover", tab)
    assert [(is_covered(each), rest in each.parts["draft"]) for each in (tab, reloaded)] == [
        (True, True),
        (False, True),
    ]
    play(reloaded, 0, "ready", pose=CARDS[0])
    assert "Jonas" in reloaded.parts["cover"]
    play(reloaded, 1, "uncover")
    assert pose not in "".join(reloaded.parts.values())


@pytest.mark.parametrize("seat", [2, -1, "0", None, [0], True])
def test_a_device_moves_only_for_its_own_seats(open_tab, seat):
    match = started(people(3), sharing=(0, 1))
    assert play(open_tab(match), seat, "look", hour=2)["code"] == "no-seat"


def test_all_its_seats_are_present_and_leave_together(site, open_tab):
    players = people(3)
    match = started(players, sharing=(0, 1))
    tab = open_tab(match)
    with seated(site, match, players[2]) as remote:
        while remote.receive("here", "beat")["here"] != [0, 1, 2]:
            pass
        tab.move("leave")
        remote.catch_up(2)
    assert live(match).table.holders == ("stand-in", "stand-in", "person")
