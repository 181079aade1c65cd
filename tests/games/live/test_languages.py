"""Viewers of two languages at one table, on a real server."""

import json
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from websockets.sync.client import connect

from accounts.models import Player
from accounts.names import GUEST_NAME
from games import lobby
from tests.support.matches import play_to_end, started
from tests.support.people import club_with, people, session_cookie
from tests.support.server import Server
from tests.support.sockets import Line, line_to

ENGLISH, PIRATE = "en-gb", "arr"


@pytest.fixture(scope="module")
def _module_server(django_db_setup):
    with Server(DJANGO_SETTINGS_MODULE="tests.support.pirate_settings") as server:
        yield server


@pytest.fixture
def sit(site):
    with ExitStack() as stack:

        def sit(match, player, language):
            line = stack.enter_context(line_to(site, f"/ws/tables/{match.key}/?language={language}", player))
            line.receive("table")
            return line

        yield sit


def page(site, path, language, player=None):
    headers = {"Accept-Language": language} | ({"Cookie": "=".join(session_cookie(player))} if player else {})
    with urlopen(Request(site.url + path, headers=headers)) as response:
        return response.read().decode()


@pytest.mark.parametrize("languages", [(ENGLISH, PIRATE, ENGLISH), (PIRATE, ENGLISH, PIRATE)])
def test_each_seat_gets_parts_events_and_refusals_in_its_own_language(site, sit, languages):
    players = people(3)
    match = started(players)
    lines = [sit(match, player, language) for player, language in zip(players, languages, strict=True)]
    expected = {
        ENGLISH: ["There is no coconut there.", "The table takes a break.", "The table is taking a break."],
        PIRATE: ["No nut there, matey.", "All hands rest.", "The crew be resting."],
    }
    heard = []
    for line in lines:
        line.move("look", hour=1)
        heard.append([line.receive("refused")["message"]])
    lines[0].move("pause")
    for line, player, language, words in zip(lines, players, languages, heard, strict=True):
        line.catch_up(1)
        line.move("look", hour=12)
        assert [*words, line.events[-1]["words"], line.receive("refused")["message"]] == expected[language]
        for html in (line.parts["notice"], page(site, match.get_absolute_url(), language, player)):
            assert ("Belay that" in html, "Taking a break" in html) == (
                language == PIRATE,
                language == ENGLISH,
            )


def test_missed_moves_and_a_sockets_own_refusals_are_in_the_viewers_language(sit):
    host, other = people(2)
    match = started([host, other])
    first = sit(match, host, ENGLISH)
    first.move("pause")
    first.catch_up(1)
    late = sit(match, other, PIRATE)
    late.move("pause")
    assert (late.events[0]["words"], late.receive("refused")["message"]) == (
        "All hands rest.",
        "Only the cap'n.",
    )


@pytest.mark.parametrize("query", ["", "?language=klingon", "?language=../%00"])
def test_a_socket_that_names_no_known_language_gets_that_of_its_headers(site, query):
    host, other = people(2)
    address = f"ws://127.0.0.1:{site.port}/ws/tables/{started([host, other]).key}/{query}"
    headers = {"Cookie": "=".join(session_cookie(other)), "Accept-Language": "arr, en;q=0.5"}
    with connect(address, additional_headers=headers, proxy=None) as socket:
        line = Line(socket)
        line.move("pause")
        assert line.receive("refused")["message"] == "Only the cap'n."


def test_a_guest_is_unnamed_in_whatever_language_they_came(site, sit):
    token = "a" * 32
    headers = {"Accept-Language": PIRATE, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    urlopen(Request(f"{site.url}/games/coco/play/", b"", headers)).close()
    guest = Player.objects.get(kind=Player.Kind.GUEST)
    assert guest.is_unnamed

    watch = f"/watch/{guest.seats.get().match.watch_key}/"
    for language, name in ((PIRATE, "Powder monkey"), (ENGLISH, "Little monkey")):
        with line_to(site, f"/ws{watch}?language={language}") as line:
            assert name in json.dumps(line.receive("table"))


def test_a_name_after_a_face_is_stored_in_english_and_shown_in_each_readers_language(site):
    host = Player.objects.create(kind=Player.Kind.GUEST, name=GUEST_NAME, avatar=0)
    match, token = lobby.open_table(host, "coco", "standard", 3), "a" * 32
    headers = {"Accept-Language": PIRATE, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    urlopen(Request(f"{site.url}/tables/{match.key}/join/", b"name=&avatar=9", headers)).close()
    assert [seat.player.name for seat in match.seats.all()] == ["Crown", "Chef"]

    lobby.start(match)
    for language, name in ((PIRATE, "Cook"), (ENGLISH, "Chef")):
        with line_to(site, f"/ws/watch/{match.watch_key}/?language={language}") as line:
            assert name in json.dumps(line.receive("table"))


def test_no_form_keeps_the_language_in_which_the_server_started(site):
    [player] = people(1)
    club_with(player)
    assert "All aboard" in page(site, "/clubs/jungle/leagues/new/", PIRATE, player)
    assert "All aboard" not in page(site, "/clubs/jungle/leagues/new/", ENGLISH, player)
    with pytest.raises(HTTPError) as refused:
        page(site, "/floor/?tempo=1", PIRATE)
    assert "Row at 60 to 220." in refused.value.read().decode()


def test_a_finished_match_names_a_guest_in_the_readers_language(site, clock):
    host, guest = people(2)
    match = started([host, guest])
    play_to_end(match, clock)
    Player.objects.filter(pk=guest.pk).update(name=GUEST_NAME)
    moves = page(site, f"/results/{match.result.pk}/", PIRATE, host).partition("moves-title")[2]
    assert ("Powder monkey" in moves, GUEST_NAME in moves) == (True, False)
