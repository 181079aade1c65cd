"""Nothing that goes wrong with one match or one task holds up the other tables."""

import asyncio
import json
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, connections
from django.utils import timezone

from games import lobby
from games.live import background, hosts, replay_time, rooms, store
from games.live import clock as server_clock
from games.live import writer as writers
from games.live.play import Attempt
from games.models import Match, Move
from tests.support.matches import live, prompts_of, started
from tests.support.people import people, person

HAS_ROW_LOCKS = connection.features.has_select_for_update
seen_by_others = pytest.mark.django_db(transaction=HAS_ROW_LOCKS)


@pytest.fixture
def writer(monkeypatch):
    monkeypatch.setattr(rooms, "_rooms", {})
    monkeypatch.setattr(writers, "_reconnect", lambda: None)
    monkeypatch.setattr(writers, "LONGEST_LOCK_SECONDS", 3_600)
    monkeypatch.setattr(background, "failed_at", {})
    monkeypatch.setattr(background, "REST_SECONDS", 0)
    return writers.Writer()


@pytest.fixture
def locked(monkeypatch):
    """Another connection holds a match's row. SQLite has no such locks, so there the row is only left out."""

    @contextmanager
    def really(match):
        other = connections.create_connection("default")
        with other.cursor() as theirs, connection.cursor() as ours:
            theirs.execute("BEGIN")
            theirs.execute("SELECT 1 FROM games_match WHERE id = %s FOR UPDATE", [match.pk])
            assert theirs.fetchall()
            ours.execute("SET lock_timeout = '1s'")  # so that waiting for it fails the test
            try:
                yield
            finally:
                theirs.execute("ROLLBACK")
                ours.execute("RESET lock_timeout")
        other.close()

    @contextmanager
    def in_effect(match, load=store.load):
        def skipping(ids, lock=False, skip_locked=False):
            return {pk: each for pk, each in load(ids).items() if not (skip_locked and pk == match.pk)}

        with monkeypatch.context() as patch:
            patch.setattr(store, "load", skipping)
            patch.setattr(server_clock, "_held_by_others", lambda matches: {match.pk})
            yield

    return really if HAS_ROW_LOCKS else in_effect


def look(match, seat):
    return Attempt(match.pk, seat, {"type": "look", "hour": 12}, prompts_of(match)[seat].token)


@seen_by_others
def test_a_locked_match_is_put_off_and_loses_no_move_to_its_clock(locked, writer, clock, caplog):
    players = people(2)
    held, free = started(players), started(players)
    clock.advance(17_000)
    with locked(held):
        assert writer.play_round([(look(held, 0), object()), (look(free, 0), None)], [], []) == []
        writer.play_round([(look(held, 1), object())], [], [])
        for _ in range(6):
            clock.advance(1_000)
            writer.play_round([], [], [])
        assert not held.moves.exists()
        assert [move.made_by for move in free.moves.all()] == ["person", "clock", "clock"]
    writer.play_round([], [], [])
    assert list(held.moves.values_list("seat", "made_by")) == [(0, "person"), (1, "person")]
    assert caplog.messages == []


@seen_by_others
@pytest.mark.parametrize("gap", [60_000, -60_000])
@pytest.mark.parametrize("first", ["beat", "move"])
def test_a_match_that_is_locked_through_a_downtime_gets_it_later(locked, writer, clock, caplog, gap, first):
    players = people(2)
    held, free = started(players), started(players)
    clock.advance(15_000)
    with locked(held):
        for _ in range(2):
            clock.outage(gap)
            writer.play_round([], [], [])
        assert [live(each).due_at - clock.now for each in (held, free)] == [5_000 - 2 * gap, 5_000]
    if first == "beat":
        server_clock.keep_heartbeat(at_once=True)
    writer.play_round([(look(held, 0), None)], [], [])
    clock.advance(1_000)
    writer.play_round([], [], [])
    assert (held.moves.get().at, clock.now - live(held).epoch, caplog.messages) == (15_000, 16_000, [])


@seen_by_others
def test_a_move_is_refused_if_the_lock_stays(locked, writer):
    match = started(people(2))
    attempt = look(match, 0)
    with locked(match):
        waited = replace(attempt, made_at=attempt.made_at - writers.LONGEST_LOCK_SECONDS)
        [(_, answer)] = writer.play_round([(waited, object())], [], [])
    writer.play_round([], [], [])
    assert (json.loads(answer)["code"], Move.objects.count()) == ("not-saved", 0)


@seen_by_others
def test_locked_matches_do_not_crowd_out_the_others_that_are_due(locked, writer, clock, monkeypatch):
    monkeypatch.setattr(writers, "MOST_DUE_AT_ONCE", 1)
    players = people(2)
    held = started(players)
    clock.advance(1)
    free = started(players)
    clock.advance(20_000)
    with locked(held):
        for _ in range(2):
            writer.play_round([], [], [])
    assert (live(held).move_count, live(free).move_count) == (0, 1)


@seen_by_others
def test_a_locked_table_that_waits_for_players_holds_nothing_up(locked, writer, caplog):
    match = lobby.open_table(person(), "coco", "standard", 2)
    long_ago = timezone.now() - timedelta(days=1)
    Match.objects.update(expires_at=long_ago, host_seen_at=long_ago)
    with locked(match):
        writer.play_round([], [], [])
        hosts.note_here(match.pk, match.host_id)
    lobby.close_expired()
    assert (caplog.messages, Match.objects.get().status) == ([], "closed")


@pytest.mark.parametrize("error", [ValueError, asyncio.CancelledError])
def test_a_task_that_fails_is_logged_and_started_again(run_async, writer, caplog, error):
    runs = []

    async def job():
        runs.append(1)
        if len(runs) < 3:
            raise error

    async def scene():
        await background.supervise(job)

    run_async(scene())
    assert (len(runs), [record.exc_info[0] for record in caplog.records]) == (3, [error, error])
    assert list(background.failed_at) == [f"{__name__}.job"]


def test_a_task_ends_when_the_server_stops(run_async, writer, caplog):
    async def scene():
        task = background.supervise(asyncio.Event().wait)
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()

    run_async(scene())
    assert caplog.messages == []


class Line:
    def __init__(self):
        self.heard = asyncio.Queue()

    def say(self, text):
        message = json.loads(text)
        self.heard.put_nowait(message.get("code", message["type"]))


@contextmanager
def running(writer):
    own = connections["default"]
    writer._thread.submit(connections.__setitem__, "default", own)
    task = background.supervise(writer.run)
    try:
        yield
    finally:
        task.cancel()
        writer._thread.shutdown()


def fail_once(monkeypatch, owner, name):
    def fail(*arguments):
        monkeypatch.setattr(owner, name, sound)
        raise ValueError

    sound = getattr(owner, name)
    monkeypatch.setattr(owner, name, fail)


def test_all_who_wait_on_a_round_that_breaks_off_get_an_answer(db, run_async, writer, monkeypatch, caplog):
    match, line, done = started(people(2)), Line(), []
    attempt = look(match, 0)
    rooms.enter(rooms.Viewer(line, match.pk, 0, 0))
    fail_once(monkeypatch, writer, "_play")

    async def scene():
        writer.submit(attempt, line)
        writer.do(lambda: done.append("chore"))
        question = asyncio.create_task(writer.ask(lambda: 42))
        with running(writer):
            with pytest.raises(writers.Unanswered):
                await question
            assert await line.heard.get() == "not-saved"
            writer.submit(attempt, line)
            assert await line.heard.get() == "table"
            assert await writer.ask(lambda: 42) == 42

    run_async(scene())
    assert (done, caplog.messages) == (["chore"], ["games.live.writer.run failed, and starts again"])


def test_a_move_that_was_saved_before_the_round_broke_off_is_shown(db, run_async, writer, monkeypatch):
    match, line = started(people(2)), Line()
    rooms.enter(rooms.Viewer(line, match.pk, 0, 0))
    writer.submit(look(match, 0), line)
    fail_once(monkeypatch, replay_time, "take_owed")

    async def scene():
        with running(writer):
            assert await line.heard.get() == "table"
            assert line.heard.empty()

    run_async(scene())
    assert list(background.failed_at) == ["games.live.writer.run"]


def test_a_database_that_is_away_is_waited_for_once_in_a_round(db, run_async, writer, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(server_clock, "keep_heartbeat", away)

    async def scene():
        question = asyncio.create_task(writer.ask(lambda: 42))
        with running(writer), pytest.raises(writers.Unanswered):
            await question

    run_async(scene())
    assert writer.last_round_at == 0  # so /healthz fails
