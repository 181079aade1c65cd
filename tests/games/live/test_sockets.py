"""Real sockets to a real Daphne."""

import random
from contextlib import ExitStack

import pytest
from django.db.models import F
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.live import sockets
from games.live.news import address_for
from games.models import Heartbeat, Match, Move
from games.rules import GAMES
from games.rules import table as tables
from tests.support.matches import good_move, live, started
from tests.support.people import client_of, club_with, people, person, session_cookie
from tests.support.server import wait_until
from tests.support.sockets import line_to, seated

WAIT_SCALE = 0
VARIANTS = [(game, variant) for game, rules in GAMES.items() for variant in rules.variants.values()]


def close_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        line.receive("nothing")
    return closed.value.rcvd.code


def wait_for_move(match, number):
    wait_until(lambda: live(match).move_count >= number)


@pytest.mark.parametrize(("game", "variant"), VARIANTS, ids=[variant.key for _, variant in VARIANTS])
def test_each_variant_is_played_to_its_end(site, game, variant):
    players, luck = people(variant.players[0]), random.Random(3)
    match = started(players, game, variant.key)
    with ExitStack() as stack:
        lines = [stack.enter_context(seated(site, match, player)) for player in players]
        while (current := live(match)).due_at is not None:
            asked = list(tables.prompts(current.rules, current.table))
            for seat in asked:
                lines[seat].catch_up(current.move_count)
                assert lines[seat].prompt
                chosen = good_move(current, seat, luck)
                lines[seat].move(chosen.pop("type"), **chosen)
            wait_for_move(match, current.move_count + max(1, len(asked)))

        stored = [event for events in match.moves.values_list("events", flat=True) for event in events]
        for player, line in zip(players, lines, strict=True):
            line.catch_up(current.move_count)
            assert [
                {k: v for k, v in event.items() if k not in ("words", "n")} for event in line.events
            ] == stored
            with seated(site, match, player) as fresh:
                assert line.parts == fresh.parts
    assert Match.objects.get().result.placings.filter(won=True).exists()


BAD_MESSAGES = [
    ("not json", "malformed"),
    (b"\x00\xff", "malformed"),
    ("[]", "malformed"),
    ('{"type": 5}', "malformed"),
    ("[" * 400, "malformed"),
    ({"type": "move"}, "malformed"),
    ({"type": "react", "reaction": ["free text"]}, "malformed"),
    ({"type": "move", "move": {"type": ["look"]}}, "unknown-move"),
    ({"type": "move", "move": {"type": "look", "hour": 12}, "prompt": "look-99"}, "stale"),
    ({"type": "move", "move": {"type": "pause"}}, "not-host"),
    ({"type": "move", "move": {"type": "call-time"}}, "unknown-move"),
    ("x" * 5_000, "too-large"),
]


def test_a_bad_message_gets_an_answer_and_disturbs_nobody(site):
    mira, jonas = people(2)
    match = started([mira, jonas])
    with seated(site, match, mira) as other, seated(site, match, jonas) as line:
        for message, code in BAD_MESSAGES:
            line.send(message)
            answer = line.receive("refused", "table")
            assert (answer["code"], bool(answer["message"])) == (code, True)
        line.move("look", hour=12)
        assert other.receive("table", "refused")["n"] == 1


def test_only_a_seats_player_gets_in(site):
    mira, jonas, zoe = people(3)
    match = started([mira, jonas])
    in_club = started([mira, jonas], club=club_with(mira, jonas))
    for path, player in [
        (f"/ws/tables/{match.key}/", zoe),
        (f"/ws/tables/{match.key}/", None),
        (f"/ws/tables/{match.watch_key}/", mira),
        (f"/ws/watch/{in_club.watch_key}/", zoe),
        (address_for("lobby", mira), zoe),
        ("/ws/elsewhere/", mira),
    ]:
        with line_to(site, path, player) as line:
            assert close_code(line) == sockets.FORBIDDEN


def test_a_watcher_cannot_move_even_with_a_seat(site):
    mira, jonas = people(2)
    match = started([mira, jonas])
    with line_to(site, f"/ws/watch/{match.watch_key}/", mira) as line:
        assert line.receive("table")["prompt"] is None
        line.move("look", hour=12)
        assert line.receive("refused")["code"] == "no-seat"


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_a_page_from_another_origin_is_refused(site, origin):
    mira = person()
    path = address_for("lobby", mira)
    with pytest.raises(InvalidStatus, match="403"), line_to(site, path, mira, origin=origin):
        pass
    with line_to(site, path, mira, origin=site.url) as line:
        assert line.receive("changed")


@pytest.mark.parametrize("change", ["log out", "new password"])
def test_losing_access_ends_open_sockets(site, change):
    mira, jonas = people(2)
    path, client = f"/ws/tables/{started([mira, jonas]).key}/", client_of(mira)
    cookie = "sessionid", client.cookies["sessionid"].value
    with line_to(site, path, cookie=cookie) as line:
        line.receive("table")
        if change == "log out":
            client.post(reverse("account_logout"))
        else:
            mira.user.set_password("another-banana")
            mira.user.save()
        assert close_code(line) == sockets.START_OVER
    with line_to(site, path, cookie=cookie) as line:
        assert close_code(line) == sockets.FORBIDDEN


def test_sockets_are_limited_for_each_player(site):
    mira = person()
    path, cookie = address_for("lobby", mira), session_cookie(mira)
    with ExitStack() as stack:
        for _ in range(sockets.MOST_SOCKETS_EACH):
            stack.enter_context(line_to(site, path, cookie=cookie)).receive("changed")
        assert close_code(stack.enter_context(line_to(site, path, cookie=cookie))) == sockets.TOO_MANY


def test_each_seat_learns_who_is_connected(site):
    mira, jonas = people(2)
    match = started([mira, jonas])
    with seated(site, match, mira) as line:
        with seated(site, match, jonas):
            wait_until(lambda: line.receive("here", "beat")["here"] == [0, 1])
        wait_until(lambda: line.receive("here", "beat")["here"] == [0])


def test_reactions_are_fixed_and_limited(site):
    mira, jonas = people(2)
    match = started([mira, jonas])
    with seated(site, match, mira) as line, seated(site, match, jonas) as other:
        for _ in range(2):
            line.send({"type": "react", "reaction": "wow", "text": "hello"})
        assert other.receive("reaction") == {"type": "reaction", "seat": 0, "reaction": "wow"}
        assert line.receive("refused")["code"] == "too-fast"


def test_the_host_pauses_and_resumes(site):
    mira, jonas = people(2)
    match = started([mira, jonas])
    with seated(site, match, mira) as host, seated(site, match, jonas) as other:
        host.move("pause")
        assert other.receive("table")["clock"] is None
        other.move("look", hour=12)
        assert other.receive("refused")["code"] == "table-stopped"
        host.move("resume")
        assert other.receive("table")["prompt"]


def test_a_match_carries_on_after_a_restart_and_the_downtime_is_not_charged(site):
    mira = person()
    match = started([mira], bots=["hard"])
    with seated(site, match, mira) as line:
        wait_until(lambda: line.receive("table")["n"] == 2)  # the bot has looked, and closed its coconut
        before = line.parts
    site.kill()
    Match.objects.update(epoch=F("epoch") - 3_600_000, due_at=F("due_at") - 3_600_000)
    Heartbeat.objects.update(at=F("at") - 3_600_000)
    site.start()
    with seated(site, match, mira) as line:
        assert line.parts == before
        line.move("look", hour=12)
        assert line.receive("table", "refused")["n"] == 3
    assert not Move.objects.filter(made_by="clock").exists()
