"""The loop that drives every table in this process.

It works in rounds. Whatever has come in since the last round, and whatever the clock has made due, goes
to one thread in one hop, is committed together, and is rendered there. So the event loop never waits for
the database, and the busier the site is, the more moves share a commit.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.db.models import Min

from games import lobby
from games.live import clock, hosts, hub, replay_time, rooms
from games.live.play import Attempt, play_all
from games.live.refusals import refusal
from games.live.rooms import Line, Outbox
from games.live.store import Played
from games.models import Match

logger = logging.getLogger(__name__)

Chore = Callable[[], Outbox | None]
Errand = tuple[Chore, Callable[[], None] | None]  # with what the event loop does if it fails
Request = tuple[Attempt, Line | None]

MOST_DUE_AT_ONCE = 100
BROKEN_MATCH_RETRY_MS = 60_000
SWEEP_MS = 2_000


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._has_work = asyncio.Event()
        self._requests: list[Request] = []
        self._chores: list[Errand] = []
        self._stale: set[int] = set()
        self._look_at = self._sweep_at = 0
        self.last_round_at = 0

    def submit(self, attempt: Attempt, line: Line | None) -> None:
        self._requests.append((attempt, line))
        self._has_work.set()

    def do(self, chore: Chore, on_failure: Callable[[], None] | None = None) -> None:
        self._chores.append((chore, on_failure))
        self._has_work.set()

    def refresh(self, match_id: int) -> None:
        self._stale.add(match_id)
        self._has_work.set()

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        while True:
            wait_ms = min(clock.BEAT_MS, self._look_at - clock.now_ms())
            alarm = self._loop.call_later(wait_ms / 1000, self._has_work.set)
            await self._has_work.wait()
            alarm.cancel()
            self._has_work.clear()
            work = self._requests, self._chores, list(self._stale)
            self._requests, self._chores, self._stale = [], [], set()
            for line, text in await self._loop.run_in_executor(self._thread, self.play_round, *work):
                line.say(text)
            self.last_round_at = clock.now_ms()
            await asyncio.sleep(0)  # lets the sockets send first

    def play_round(self, requests: list[Request], chores: list[Errand], stale: list[int]) -> Outbox:
        now = clock.now_ms()
        # The second test catches a system clock that was set back.
        if now >= self._look_at or self._look_at - now > clock.BEAT_MS:
            self._look_at = now + clock.BEAT_MS
            self._guarded(lambda: self._add_due(requests))
        outbox = self._play(requests) if requests else []
        if stale:
            outbox += self._guarded(lambda: rooms.refresh(stale))
        for chore, on_failure in chores:
            outbox += self._guarded(chore, on_failure)
        if abs(now - self._sweep_at) >= SWEEP_MS:
            self._sweep_at = now
            outbox += self._guarded(rooms.sweep)
            self._guarded(lobby.close_expired)
            self._guarded(hosts.note_who_is_away)
        if owed := replay_time.take_owed():
            outbox += self._play([(attempt, None) for attempt in owed])
        return outbox

    def _add_due(self, requests: list[Request]) -> None:
        clock.keep_heartbeat()
        now = clock.now_ms()
        due = Match.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
        woken = due[:MOST_DUE_AT_ONCE]
        requests += [(Attempt(match_id), None) for match_id in woken]
        later = Match.objects.filter(due_at__gt=now).aggregate(first=Min("due_at"))["first"]
        self._wake_by(now if len(woken) == MOST_DUE_AT_ONCE else later)

    def _wake_by(self, due_at: int | None) -> None:
        self._look_at = min(self._look_at, due_at or self._look_at)

    def _play(self, requests: list[Request]) -> Outbox:
        try:
            answers = play_all([attempt for attempt, _ in requests])
        except Exception as error:
            return self._recover(requests, error)
        outbox: Outbox = []
        moved = set()
        for (attempt, line), answer in zip(requests, answers, strict=True):
            if isinstance(answer, Played):
                moved.add(f"match.{answer.match.id}")
                self._wake_by(answer.match.due_at)
                outbox += self._guarded(partial(rooms.show, answer, line))
            elif line:
                outbox.append((line, refusal(answer.code, attempt.language, attempt.game)))
        hub.tell_other_workers(moved)
        return outbox

    def _recover(self, requests: list[Request], error: Exception) -> Outbox:
        """Nothing of the round was committed."""
        if isinstance(error, OperationalError | InterfaceError):  # full, locked or gone: the same for all
            _report(error)
        elif len(requests) > 1:  # one match is broken: find it, and let the others go on
            return [message for request in requests for message in self._play([request])]
        else:
            match_id = requests[0][0].match_id
            logger.error("Match %d cannot be played on", match_id, exc_info=error)
            self._guarded(lambda: _put_off(match_id))
        return [(line, refusal("not-saved", attempt.language)) for attempt, line in requests if line]

    def _guarded(self, chore: Chore, on_failure: Callable[[], None] | None = None) -> Outbox:
        try:
            return chore() or []
        except Exception as error:
            _report(error)
            if on_failure:
                self._loop.call_soon_threadsafe(on_failure)
            return []


def _report(error: Exception) -> None:
    if isinstance(error, DatabaseError):
        logger.error("The database failed: %s", error)
        _reconnect()
    elif not isinstance(error, Match.DoesNotExist):  # which is no fault: there is nothing left to show
        logger.error("A table could not be shown", exc_info=error)


def _reconnect() -> None:
    with suppress(DatabaseError):
        connection.close()  # the next query opens a new one
    # After a restart the pool's idle connections are dead too, and it would wait longer after each one.
    if pool := getattr(connection, "pool", None):
        pool.check()


def _put_off(match_id: int) -> None:
    now = clock.now_ms()
    Match.objects.filter(pk=match_id, due_at__lte=now).update(due_at=now + BROKEN_MATCH_RETRY_MS)


writer = Writer()
