"""The server's time, and the heartbeat that keeps downtime off the players' clocks."""

import time

from django.db import transaction
from django.db.models import F

from games.models import Heartbeat, Match

BEAT_MS = 1_000
LONGEST_GAP_MS = 2_500

last_beat = 0


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def keep_heartbeat() -> None:
    """Comes before every move. After a gap, the first worker to get here moves all deadlines on by it."""
    global last_beat
    now = now_ms()
    if 0 <= now - last_beat < BEAT_MS:
        return
    ticking = Match.objects.filter(due_at__isnull=False)
    if ticking.exists():
        with transaction.atomic():
            heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
            now = now_ms()  # the wait for the lock was downtime too
            if heartbeat.at is not None and (gap := now - heartbeat.at) > LONGEST_GAP_MS:
                ticking.update(epoch=F("epoch") + gap, due_at=F("due_at") + gap)
            Heartbeat.objects.update(at=now)
    elif Heartbeat.objects.filter(at__isnull=False).exists():
        Heartbeat.objects.update(at=None)
    last_beat = now


def start_heartbeat() -> None:
    """Before a match starts, so that it is neither moved by an earlier gap nor left out of the next."""
    keep_heartbeat()
    Heartbeat.objects.get_or_create(pk=1)
    Heartbeat.objects.filter(at=None).update(at=now_ms())
