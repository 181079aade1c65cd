"""The system clock is set, as by a laptop's time sync."""

import asyncio
import json
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.models import Player
from games import lobby
from games.audit import faults_of
from games.live import hosts, presence, replay_time, rooms, sockets, store
from games.live.play import play
from games.live.writer import Writer
from games.models import Match, Move, Seat
from tests.support.matches import live, move, started
from tests.support.people import people, person

pytestmark = pytest.mark.django_db

HOUR = 3_600_000
either_way = pytest.mark.parametrize("step", [-HOUR, HOUR], ids=["back", "forward"])


@pytest.fixture
def writer(monkeypatch):
    monkeypatch.setattr(rooms, "_rooms", {})
    monkeypatch.setattr(replay_time, "_owed", [])
    return Writer()


@pytest.fixture
def set_clock(monkeypatch):
    """For what goes by Django's time."""
    now = timezone.now
    return lambda ms: monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(milliseconds=ms))


@either_way
def test_a_clock_keeps_the_time_that_it_had_left(writer, clock, step):
    match = started(people(2))
    rooms.enter(rooms.Viewer(object(), match.pk, 0, 0))
    clock.advance(15_000)
    writer.play_round([], [], [])
    clock.outage(step)
    [(_, push)] = writer.play_round([], [], [])
    assert json.loads(push)["clock"]["left"] == 5_000
    clock.advance(5_000)
    writer.play_round([], [], [])
    assert Move.objects.values_list("made_by", "at").get() == ("clock", 20_000)


@either_way
def test_a_bot_plays_on(writer, clock, step):
    match = started(people(1), bots=["easy"])
    thinks_ms = live(match).due_at - clock.now
    clock.outage(step)
    writer.play_round([], [], [])
    clock.advance(max(thinks_ms, 1_000))
    writer.play_round([], [], [])
    assert Move.objects.get().made_by == "bot"


@either_way
def test_a_move_during_which_the_clock_is_set(clock, monkeypatch, step):
    match, load, steps = started(people(2)), store.load, [step]
    clock.advance(1_000)

    def load_slowly(ids, lock=False, **options):
        if lock and steps:
            clock.outage(steps.pop())
        return load(ids, lock, **options)

    monkeypatch.setattr(store, "load", load_slowly)
    assert move(match, 0, "look", hour=12).match.last_move_at == 1_000


@either_way
def test_a_match_that_was_adjourned_meanwhile(clock, step):
    match = started(people(2))
    clock.advance(15_000)
    play(match.pk, None, {"type": "adjourn"})
    clock.outage(step)
    play(match.pk, None, {"type": "resume"})
    assert live(match).due_at - clock.now == 5_000
    match.refresh_from_db()
    assert faults_of(match) == []


def test_a_page_is_not_owed_the_hour_as_time_for_missed_moves(writer, clock):
    match = started(people(2))
    rooms.enter(rooms.Viewer(object(), match.pk, 0, 0))
    clock.outage(-HOUR)
    writer.play_round([], [], [])
    assert not Move.objects.exists()


@either_way
def test_nobody_stays_present_by_an_old_note(set_clock, step):
    match, seat = lobby.open_table(person(), "coco", "standard", 2), Seat(here_at=timezone.now())
    set_clock(step)
    hosts.note_who_is_away()
    assert (Match.objects.get().host_is_away, presence.is_connected(seat)) == (True, False)
    hosts.note_here(match.pk, match.host_id)
    hosts.note_who_is_away()
    assert not Match.objects.get().host_is_away


class Socket(sockets.Socket):
    def __init__(self, player):
        self.player_id, self.connected_at = player.pk, time.monotonic()

    def end(self):
        sockets._open.discard(self)


@either_way
def test_lost_access_ends_just_the_sockets_from_before(run_async, monkeypatch, set_clock, step):
    just_before, after, long_before = people(3)
    for name, value in {"_open": {Socket(just_before), Socket(after)}, "_revoked": at_once}.items():
        monkeypatch.setattr(sockets, name, value)

    def revoke(player):
        Player.objects.filter(pk=player.pk).recheck_access()

    def seconds():
        revoke(long_before)
        revoke(just_before)
        set_clock(step)
        yield
        sockets._open.add(Socket(long_before))
        revoke(after)
        yield

    async def sleep(_, script=seconds()):  # noqa: B008
        if next(script, "over"):
            raise asyncio.CancelledError

    async def watch():
        with pytest.raises(asyncio.CancelledError):
            await sockets.end_revoked_forever()

    monkeypatch.setattr(sockets, "asyncio", SimpleNamespace(sleep=sleep))
    run_async(watch())
    assert [socket.player_id for socket in sockets._open] == [long_before.pk]


async def at_once(*arguments, look=sockets._revoked.func):
    """Without the hop to a thread, which would close the test's connection."""
    return look(*arguments)
