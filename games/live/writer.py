"""The loop that drives every table in this process.

It works in rounds. Whatever has come in since the last round, and whatever the clock has made due, goes
to one thread in one hop, is committed together, and is rendered there. So the event loop never waits for
the database, and the busier the site is, the more moves share a commit.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.db.models import Min

from games import lobby
from games.live import clock, door, hosts, hub, replay_time, rooms
from games.live.play import LOCKED, Attempt, play_all
from games.live.refusals import refusal
from games.live.rooms import Line, Outbox
from games.live.store import Played
from games.models import Match

logger = logging.getLogger(__name__)

T = TypeVar("T")
Chore = Callable[[], Outbox | None]
Errand = tuple[Chore, Callable[[], None] | None]  # with what the event loop does if it fails
Request = tuple[Attempt, Line | None]

MOST_DUE_AT_ONCE = 100
BROKEN_MATCH_RETRY_MS = 60_000
SWEEP_MS = 2_000
LOCKED_RETRY_MS = 20  # most locks are another worker's move at the same table
LONGEST_LOCK_SECONDS = 10  # as long as SQLite is waited for


class Unanswered(Exception):
    """The writer could not do what it was asked. The log says why."""


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._has_work = asyncio.Event()
        self._requests: list[Request] = []
        self._chores: list[Errand] = []
        self._stale: set[int] = set()
        self._put_off: list[Request] = []  # for locked matches, in the order in which they came
        self._outbox: Outbox = []
        self._database_failed = self._clock_failed = False
        self._look_at = self._sweep_at = 0
        self.last_round_at = 0  # of those in which the clocks could be kept

    def submit(self, attempt: Attempt, line: Line | None) -> None:
        self._requests.append((attempt, line))
        self._has_work.set()

    def do(self, chore: Chore, on_failure: Callable[[], None] | None = None) -> None:
        self._chores.append((chore, on_failure))
        self._has_work.set()

    async def ask(self, question: Callable[[], T]) -> T:
        """A chore with an answer. It is left out if the task that waits for it has been cancelled."""
        answer: Future[T] = Future()

        def chore() -> None:
            if not answer.set_running_or_notify_cancel():
                return
            if self._database_failed:  # each question would wait for it in turn
                answer.set_exception(Unanswered())
            else:
                answer.set_result(question())

        def fail() -> None:
            if not answer.done():
                answer.set_exception(Unanswered())

        self.do(chore, fail)
        return await asyncio.wrap_future(answer)

    def refresh(self, match_id: int) -> None:
        self._stale.add(match_id)
        self._has_work.set()

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        while True:
            longest_ms = LOCKED_RETRY_MS if self._put_off else clock.BEAT_MS
            wait_ms = min(longest_ms, self._look_at - clock.now_ms())
            alarm = self._loop.call_later(wait_ms / 1000, self._has_work.set)
            await self._has_work.wait()
            alarm.cancel()
            self._has_work.clear()
            requests, chores, stale = self._requests, self._chores, list(self._stale)
            self._requests, self._chores, self._stale, self._outbox = [], [], set(), []
            try:
                await self._loop.run_in_executor(self._thread, self.play_round, requests, chores, stale)
            except Exception:
                self._give_up_on(requests, chores)
                raise
            finally:
                for line, text in self._outbox:
                    line.say(text)
            if not self._clock_failed:
                self.last_round_at = clock.now_ms()
            await asyncio.sleep(0)  # lets the sockets send first

    def _give_up_on(self, requests: list[Request], chores: list[Errand]) -> None:
        """A round has broken off. What it had drawn still goes out, and all others who waited are told."""
        answered = {line for line, _ in self._outbox} | {line for _, line in self._put_off}
        self._outbox += _not_saved([request for request in requests if request[1] not in answered])
        for chore, on_failure in chores:
            if on_failure:
                on_failure()
            else:
                self.do(chore)

    def play_round(self, requests: list[Request], chores: list[Errand], stale: list[int]) -> Outbox:
        """Takes each chore off its list as it begins it, so that a round that breaks off leaves the rest."""
        now, self._database_failed = clock.now_ms(), False
        outbox = self._outbox = []
        requests[:0], self._put_off = self._put_off, []
        # The second test catches a system clock that was set back.
        if now >= self._look_at or self._look_at - now > clock.BEAT_MS:
            self._look_at, self._clock_failed = now + clock.BEAT_MS, True
            self._guarded(lambda: self._add_due(requests))
        if requests:
            self._play(requests)
        if stale:
            outbox += self._guarded(lambda: rooms.refresh(stale))
        while chores:
            outbox += self._guarded(*chores.pop(0))
        # While the clocks are held, a sweep would draw every table again, and only make the queue longer.
        if abs(now - self._sweep_at) >= SWEEP_MS and not (clock.hold_ms and door.has_queue()):
            self._sweep_at = now
            outbox += self._guarded(rooms.sweep)
            self._guarded(lobby.close_expired)
            self._guarded(hosts.note_who_is_away)
        if owed := replay_time.take_owed():
            self._play([(attempt, None) for attempt in owed])
        return outbox

    def _add_due(self, requests: list[Request]) -> None:
        clock.keep_heartbeat()
        self._wake_by(clock.next_beat())
        if not clock.hold_ms:
            now = clock.now_ms()
            due = Match.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
            asked = [attempt.match_id for attempt, _ in requests if attempt == Attempt(attempt.match_id)]
            woken = due.exclude(pk__in=asked)[:MOST_DUE_AT_ONCE]
            requests += [(Attempt(match_id), None) for match_id in woken]
            self._wake_by(now if len(woken) == MOST_DUE_AT_ONCE else _next_due_after(now))
        self._clock_failed = False

    def _wake_by(self, due_at: int | None) -> None:
        self._look_at = min(self._look_at, due_at or self._look_at)

    def _play(self, requests: list[Request]) -> None:
        try:
            answers = play_all([attempt for attempt, _ in requests], skip_locked=True)
        except Exception as error:
            self._recover(requests, error)
            return
        moved, locked = set(), []
        for (attempt, line), answer in zip(requests, answers, strict=True):
            if isinstance(answer, Played):
                moved.add(f"match.{answer.match.id}")
                self._wake_by(answer.match.due_at)
                self._outbox += self._guarded(partial(rooms.show, answer, line))
            elif answer.code == LOCKED:
                locked.append((attempt, line))
            elif line:
                self._outbox.append((line, refusal(answer.code, attempt.language, attempt.game)))
        hub.tell_other_workers(moved)
        self._try_later(locked)

    def _try_later(self, requests: list[Request]) -> None:
        """Someone else holds these matches' rows. They wait, and the other tables go on."""
        now = time.monotonic()
        for attempt, line in requests:
            if now - attempt.made_at < LONGEST_LOCK_SECONDS:
                self._put_off.append((attempt, line))
            else:
                logger.warning("Match %d has been locked for %d s", attempt.match_id, LONGEST_LOCK_SECONDS)
                self._outbox += _not_saved([(attempt, line)])

    def _recover(self, requests: list[Request], error: Exception) -> None:
        """Nothing of the round was committed."""
        if isinstance(error, OperationalError | InterfaceError):  # full, locked or gone: the same for all
            self._database_failed = True
            _report(error)
        elif len(requests) > 1:  # one match is broken: find it, and let the others go on
            for request in requests:
                self._play([request])
            return
        else:
            match_id = requests[0][0].match_id
            logger.error("Match %d cannot be played on", match_id, exc_info=error)
            self._guarded(lambda: _put_off_broken(match_id))
        self._outbox += _not_saved(requests)

    def _guarded(self, chore: Chore, on_failure: Callable[[], None] | None = None) -> Outbox:
        try:
            return chore() or []
        except Exception as error:
            self._database_failed |= isinstance(error, OperationalError | InterfaceError)
            if on_failure:
                self._loop.call_soon_threadsafe(on_failure)
            _report(error)
            return []


def _next_due_after(now: int) -> int | None:
    """Of several workers, only those that show a match wake for it. Any finds the rest at its next beat."""
    matches = Match.objects.filter(pk__in=rooms.watched()) if settings.REDIS_URL else Match.objects.all()
    first: int | None = matches.filter(due_at__gt=now).aggregate(first=Min("due_at"))["first"]
    return first


def _not_saved(requests: list[Request]) -> Outbox:
    return [(line, refusal("not-saved", attempt.language)) for attempt, line in requests if line]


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


def _put_off_broken(match_id: int) -> None:
    now = clock.now_ms()
    Match.objects.filter(pk=match_id, due_at__lte=now).update(due_at=now + BROKEN_MATCH_RETRY_MS)


writer = Writer()
