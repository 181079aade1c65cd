"""The server's time, and the heartbeat that keeps downtime off the players' clocks.

Deadlines are times of the system clock, which is all that workers and restarts share. If that clock is set,
the heartbeat sees a gap, forward or back, and treats it like downtime.
"""

import time

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet

from games.live import door
from games.models import Heartbeat, Match

BEAT_MS = 1_000
LONGEST_GAP_MS = 2_500
RETURN_MS = 4_000  # a page tries again every 3 s at the latest: see static/js/line.js
LONGEST_HOLD_SECONDS = 120

last_beat = 0
hold_ms = 0  # as of the last beat: for how much longer all clocks stand still
behind: set[int] = set()  # as of the last beat: the matches that are owed downtime
_is_first_beat = False
_may_hold_until = 0.0


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def expect_pages() -> None:
    """A worker has started. If the site was down, its downtime lasts until the pages are back in."""
    global _is_first_beat, _may_hold_until
    _is_first_beat, _may_hold_until = True, time.monotonic() + LONGEST_HOLD_SECONDS


def next_beat() -> int:
    return last_beat + min(BEAT_MS, hold_ms or BEAT_MS)


def is_in_step(now: int) -> bool:
    """Whether the deadlines fit this time. They do not after a gap, until the next heartbeat."""
    return abs(now - last_beat) <= LONGEST_GAP_MS


def keep_heartbeat(at_once: bool = False) -> None:
    """Comes before every move. After a gap, the first worker to get here moves all deadlines by it."""
    global last_beat, hold_ms, behind, _is_first_beat
    now, hold = now_ms(), 0
    if last_beat <= now < next_beat() and not at_once:
        return
    ticking = Match.objects.filter(due_at__isnull=False)
    owed: dict[str, int] = {}
    if ticking.exists():
        with transaction.atomic():
            heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
            now = now_ms()  # the wait for the lock was downtime too
            gap = 0 if heartbeat.at is None else now - heartbeat.at
            hold = _hold_after(heartbeat.hold_ms, abs(gap))
            is_downtime = abs(gap) > LONGEST_GAP_MS or heartbeat.hold_ms or hold
            if is_downtime or heartbeat.owed_ms:
                owed = _move_deadlines(ticking, gap if is_downtime else 0, heartbeat.owed_ms)
            Heartbeat.objects.update(at=now, hold_ms=hold, owed_ms=owed)
    elif Heartbeat.objects.filter(at__isnull=False).exists():
        Heartbeat.objects.update(at=None, hold_ms=0, owed_ms={})
    behind, last_beat, hold_ms, _is_first_beat = set(map(int, owed)), now, hold, False


def _move_deadlines(ticking: QuerySet[Match], gap: int, owed: dict[str, int]) -> dict[str, int]:
    """Waits for no match, since every move waits for this. Returns what the locked ones are then owed."""

    def move(matches: QuerySet[Match], ms: int) -> None:
        matches.update(epoch=F("epoch") + ms, due_at=F("due_at") + ms)

    matches = ticking if gap else ticking.filter(pk__in=list(owed))
    locked = _held_by_others(matches)
    free = matches.exclude(pk__in=locked)
    if gap:
        move(free, gap)
    for pk, ms in owed.items():
        move(free.filter(pk=pk), ms)
    return {str(pk): owed.get(str(pk), 0) + gap for pk in locked}


def _held_by_others(matches: QuerySet[Match]) -> set[int]:
    """Locks the rest."""
    ids = matches.values_list("pk", flat=True)
    ours = set(ids.select_for_update(skip_locked=True))
    return set(ids) - ours


def _hold_after(held_ms: int, gap: int) -> int:
    """A restart begins the hold, and any worker that still has a queue at its door keeps it up."""
    left = max(0, held_ms - gap)
    # Without Redis this is the only worker, so the site was down, however briefly.
    if _is_first_beat and (gap > LONGEST_GAP_MS or not settings.REDIS_URL):
        return max(left, 1, round(RETURN_MS * min(1, settings.WAIT_SCALE)))
    if held_ms and door.has_queue() and time.monotonic() < _may_hold_until:
        return max(left, LONGEST_GAP_MS)
    return left


def start_heartbeat() -> None:
    """Before a match starts, so that it is neither moved by an earlier gap nor left out of the next."""
    keep_heartbeat()
    Heartbeat.objects.get_or_create(pk=1)
    Heartbeat.objects.filter(at=None).update(at=now_ms())
