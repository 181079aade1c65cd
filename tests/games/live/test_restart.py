"""After a restart all pages come at once. They queue, and no clock runs meanwhile."""

import asyncio
import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from django.test import override_settings

from games.live import clock as server_clock
from games.live import door, rooms, sockets, table_socket
from games.live.table_socket import TableSocket
from games.live.writer import Writer
from games.models import Move
from tests.support.matches import live, started
from tests.support.people import people, session_cookie

pytestmark = pytest.mark.django_db


@pytest.fixture
def writer(monkeypatch, settings):
    """Its rounds are called by hand."""
    settings.WAIT_SCALE = 1
    writer = Writer()
    for module, name, fresh in [
        (sockets, "writer", writer),
        (table_socket, "writer", writer),
        (sockets, "_unsent", []),
        (rooms, "_rooms", {}),
        (door, "_places", asyncio.Semaphore(door.AT_ONCE)),
        (server_clock, "_is_first_beat", False),
        (server_clock, "_may_hold_until", 0.0),
    ]:
        monkeypatch.setattr(module, name, fresh)
    return writer


def seconds_pass(writer, clock, seconds):
    for _ in range(seconds):
        clock.outage(1_000)  # only the writer keeps the heartbeat
        writer.play_round([], [], [])


def restarted_with_a_second_left(writer, clock, downtime_ms=60_000):
    match = started(people(2))
    clock.advance(19_000)
    clock.outage(downtime_ms)
    server_clock.expect_pages()
    writer.play_round([], [], [])
    return match


@pytest.mark.parametrize("downtime_ms", [1_500, 60_000, -3_600_000])
def test_the_clocks_wait_for_the_pages_next_try(writer, clock, downtime_ms):
    match = restarted_with_a_second_left(writer, clock, downtime_ms)
    seconds_pass(writer, clock, 4)
    assert (live(match).due_at - clock.now, Move.objects.count()) == (1_000, 0)
    seconds_pass(writer, clock, 1)
    assert Move.objects.get().at == 20_000


def test_the_clocks_stand_still_while_there_is_a_queue(writer, clock, monkeypatch):
    match = restarted_with_a_second_left(writer, clock)
    with monkeypatch.context() as patch:
        patch.setattr(door, "has_queue", lambda: True)
        seconds_pass(writer, clock, 30)
    assert (live(match).due_at - clock.now, Move.objects.count()) == (1_000, 0)
    seconds_pass(writer, clock, 4)
    assert Move.objects.get().at == 20_000


def test_those_who_are_in_are_not_drawn_again_until_the_queue_has_gone(writer, clock, monkeypatch):
    match = restarted_with_a_second_left(writer, clock)
    rooms.enter(rooms.Viewer(object(), match.pk, 0, 0))
    clock.outage(2_000)
    with monkeypatch.context() as patch:
        patch.setattr(door, "has_queue", lambda: True)
        assert writer.play_round([], [], []) == []
    [(_, push)] = writer.play_round([], [], [])
    assert json.loads(push)["clock"]["left"] == 1_000


def test_a_queue_that_never_ends_does_not_stop_the_clocks_for_good(writer, clock, monkeypatch):
    monkeypatch.setattr(server_clock, "LONGEST_HOLD_SECONDS", 0)
    monkeypatch.setattr(door, "has_queue", lambda: True)
    restarted_with_a_second_left(writer, clock)
    seconds_pass(writer, clock, 5)
    assert Move.objects.exists()


@override_settings(REDIS_URL="redis://127.0.0.1")
def test_one_more_worker_stops_no_clock(writer, clock, monkeypatch):
    monkeypatch.setattr(door, "has_queue", lambda: True)
    restarted_with_a_second_left(writer, clock, downtime_ms=0)
    seconds_pass(writer, clock, 1)
    assert Move.objects.exists()


class Page:
    """Stands in for Daphne."""

    def __init__(self, match, cookie):
        self.socket, self.incoming = TableSocket(), asyncio.Queue()
        self.incoming.put_nowait({"type": "websocket.connect"})
        scope = {
            "headers": [(b"cookie", "=".join(cookie).encode())],
            "query_string": b"",
            "url_route": {"kwargs": {"key": match.key}},
        }
        self.task = asyncio.create_task(self.socket(scope, self.incoming.get, None))

    def told(self):
        sent = [message for socket, message in sockets._unsent if socket is self.socket]
        return [json.loads(each["text"])["type"] if "text" in each else each["type"] for each in sent]

    async def leave(self):
        self.incoming.put_nowait({"type": "websocket.disconnect"})
        await self.task


@asynccontextmanager
async def pages_at(match, cookie, count):
    pages = [Page(match, cookie) for _ in range(count)]
    await settle()
    try:
        yield pages
    finally:
        await asyncio.gather(*(page.leave() for page in pages))


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def one_round(writer):
    writer._loop = asyncio.get_running_loop()
    chores, writer._chores = writer._chores, []
    for line, text in writer.play_round([], chores, []):
        line.say(text)
    await settle()


@pytest.fixture
def table(writer):
    players = people(2)
    return started(players), session_cookie(players[0])


def test_a_crowd_comes_in_a_few_at_a_time_and_those_who_left_cost_nothing(
    run_async, writer, table, monkeypatch
):
    checked, identify = [], TableSocket._identify
    monkeypatch.setattr(TableSocket, "_identify", lambda self: checked.append(self) or identify(self))

    async def scene():
        async with pages_at(*table, 2 * door.AT_ONCE) as pages:
            assert door.has_queue()
            in_line, in_turn, undrawn = pages[-1], pages[0], pages[1]
            assert in_line.told()[:2] == ["websocket.accept", "wait"]
            await in_line.leave()
            await in_turn.leave()
            await settle()
            await one_round(writer)
            assert len(checked) == door.AT_ONCE
            await undrawn.leave()
            for _ in range(2):
                await one_round(writer)
            assert checked == [page.socket for page in pages[1:-1]]
            assert undrawn.socket.viewer.parts == {}
            assert all("table" in page.told() for page in pages[2:-1])
            assert door.longest_wait_seconds() == 0

    run_async(scene())


def test_a_page_in_a_long_queue_is_kept_on_the_line_and_told_nothing_else(
    run_async, writer, table, monkeypatch
):
    monkeypatch.setattr(sockets, "WAIT_SECONDS", 0)

    async def scene():
        async with pages_at(table[0], ("sessionid", "unknown"), 1) as [stranger]:
            move = {"type": "move", "move": {"type": "leave"}}
            stranger.incoming.put_nowait({"type": "websocket.receive", "text": json.dumps(move)})
            await settle()
            await one_round(writer)
            first, *between, last = stranger.told()
            assert (first, set(between), last) == ("websocket.accept", {"wait", "refused"}, "websocket.close")
            assert (sockets._unsent[-1][1]["code"], writer._requests) == (sockets.FORBIDDEN, [])

    run_async(scene())


def test_a_page_whose_check_fails_is_asked_to_start_over(run_async, writer, table, monkeypatch):
    monkeypatch.setattr(TableSocket, "admit", lambda self, player: 1 / 0)

    async def scene():
        async with pages_at(*table, 1):
            await one_round(writer)
            assert sockets._unsent[-1][1] == {"type": "websocket.close", "code": sockets.START_OVER}

    run_async(scene())


def test_a_flood_is_refused_and_then_cut_off(run_async, writer, table, monkeypatch):
    seconds = [0]
    monkeypatch.setattr(sockets, "time", SimpleNamespace(monotonic=lambda: seconds[0]))

    async def answers_to(page, count):
        sockets._unsent.clear()
        for _ in range(count):
            await page.socket.receive('{"type": "beat"}')
        sent = [json.loads(each["text"]) if "text" in each else each for _, each in sockets._unsent]
        return [each["code"] for each in sent]

    async def scene():
        async with pages_at(*table, 1) as [page]:
            await one_round(writer)
            assert await answers_to(page, sockets.MESSAGE_BURST) == []
            seconds[0] += 1
            assert await answers_to(page, sockets.MESSAGES_A_SECOND) == []
            assert await answers_to(page, 500) == ["too-fast"] * sockets.MESSAGE_BURST + [sockets.TOO_MANY]

    run_async(scene())


def test_coming_back_takes_few_queries(run_async, writer, clock, table, django_assert_num_queries):
    async def scene():
        await one_round(writer)
        async with pages_at(*table, 1) as [page]:
            with django_assert_num_queries(8):  # session, user, player; match, removal, seats, players; state
                await one_round(writer)
                await one_round(writer)
            assert "table" in page.told()

    run_async(scene())
