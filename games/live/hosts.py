"""Whether the host of a waiting table is still there. Their page shows it by answering heartbeats."""

from datetime import timedelta

from django.utils import timezone

from games.live import hub
from games.models import Match

AWAY_AFTER = timedelta(seconds=20)  # longer than a reload or a reconnect takes


def note_here(match_id: int, host_id: int) -> None:
    table = Match.objects.filter(pk=match_id, host_id=host_id, status=Match.Status.OPEN)
    was_here = table.exclude(host_seen_at=None).update(host_seen_at=timezone.now())
    if not was_here and table.update(host_seen_at=timezone.now()):
        hub.announce(f"table.{match_id}")


def note_who_is_away() -> None:
    silent = Match.objects.filter(status=Match.Status.OPEN, host_seen_at__lt=timezone.now() - AWAY_AFTER)
    if found := list(silent.values_list("pk", flat=True)):  # read first: a write would wait for the lock
        silent.filter(pk__in=found).update(host_seen_at=None)
        hub.announce(*(f"table.{pk}" for pk in found))
