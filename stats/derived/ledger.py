"""Lets one process at a time work on the figures."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from stats.models import Ledger

# A process that dies holds the others up for this long at most.
LEASE = timedelta(seconds=45)
RENEW_AFTER_SECONDS = 3


class LeaseLost(Exception):
    """This process stood still for so long that another took the work over."""


def locked_ledger() -> Ledger:
    """For use inside a transaction."""
    return Ledger.objects.select_for_update().get_or_create(pk=1)[0]


def is_held(ledger: Ledger) -> bool:
    return ledger.held_until is not None and ledger.held_until > timezone.now()


class Lease:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger  # as it was found
        self._renewed_at = time.monotonic()

    def renew(self, **fields: Any) -> None:
        """Inside a transaction, this also keeps the lease from passing on until the commit."""
        mine = Ledger.objects.filter(holder=self.ledger.holder)
        if not mine.update(held_until=timezone.now() + LEASE, **fields):
            raise LeaseLost
        self._renewed_at = time.monotonic()

    def keep(self) -> None:
        if time.monotonic() - self._renewed_at > RENEW_AFTER_SECONDS:
            self.renew()


@contextmanager
def leased() -> Iterator[Lease]:
    """Waits for its turn."""
    while not (ledger := _take()):
        time.sleep(0.25)
    try:
        yield Lease(ledger)
    finally:
        Ledger.objects.filter(holder=ledger.holder).update(holder="", held_until=None)


def _take() -> Ledger | None:
    with transaction.atomic():
        ledger = locked_ledger()
        if is_held(ledger):
            return None
        ledger.holder, ledger.held_until = secrets.token_hex(8), timezone.now() + LEASE
        ledger.save()
        return ledger
