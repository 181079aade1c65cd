"""Whether the host of a waiting table is still there. Their page shows it by answering heartbeats."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.live import hub
from games.models import Match

AWAY_AFTER = timedelta(seconds=20)  # longer than a reload or a reconnect takes


@transaction.atomic
def note_here(match_id: int, host_id: int) -> None:
    table = Match.objects.filter(pk=match_id, host_id=host_id, status=Match.Status.OPEN)
    for seen_at in _unlocked(table).values_list("host_seen_at", flat=True):
        table.update(host_seen_at=timezone.now())
        if seen_at is None:
            hub.announce(f"table.{match_id}")


def note_who_is_away() -> None:
    now = timezone.now()
    # A time to come was noted before the system clock was set back.
    silent = Match.objects.filter(status=Match.Status.OPEN, host_seen_at__isnull=False).exclude(
        host_seen_at__range=(now - AWAY_AFTER, now + AWAY_AFTER)
    )
    if silent.exists():  # read first: a write would wait for SQLite's lock
        with transaction.atomic():
            found = list(_unlocked(silent).values_list("pk", flat=True))
            silent.filter(pk__in=found).update(host_seen_at=None)
            hub.announce(*(f"table.{pk}" for pk in found))


def _unlocked(matches: QuerySet[Match]) -> QuerySet[Match]:
    """The writer waits for no match. One that is left out has its turn a few seconds later."""
    return matches.select_for_update(skip_locked=True)
