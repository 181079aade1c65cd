"""Who is connected to a league's table. It is a column, so that the organiser's page knows on any worker."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from games.live import hub
from games.models import Match, Seat

NOTED_EVERY_SECONDS = 10
GONE_AFTER = timedelta(seconds=30)  # for a worker that died with its sockets


def is_connected(seat: Seat) -> bool:
    """A time to come was noted before the system clock was set back."""
    return seat.here_at is not None and abs(timezone.now() - seat.here_at) < GONE_AFTER


def note(match: Match, numbers: Collection[int], here: bool) -> None:
    seats = match.seats.filter(number__in=numbers)
    has_changed = any(is_connected(seat) != here for seat in seats)
    seats.update(here_at=timezone.now() if here else None)
    if has_changed:
        hub.announce(*match.topics)
