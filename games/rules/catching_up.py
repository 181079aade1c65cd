"""A page that is showing missed moves is locked, so its player is given the time that they take."""

from collections.abc import Sequence
from typing import Protocol, TypeVar, runtime_checkable

from games.rules.base import Event

S = TypeVar("S")

CATCH_UP = "catch-up"  # the server's move: {"type": "catch-up", "seat": 0, "ms": 9000}
MOST_CATCH_UP_MS = 30_000


@runtime_checkable
class Animated(Protocol[S]):
    """Rules whose events take time to show. Any others need neither method."""

    def showing_ms(self, event: Event) -> int: ...

    def with_more_time(self, state: S, seat: int, ms: int) -> S:
        """Puts off that seat's deadline. Raises `IllegalMove` where a secret is on show until then."""


def replay_ms(rules: object, events: Sequence[Event]) -> int:
    """A page hurries while it is far behind, as in `scaled` of static/js/table/stage.js."""
    if not isinstance(rules, Animated):
        return 0
    return sum(
        rules.showing_ms(event) // (4 if behind > 40 else 2 if behind > 10 else 1)
        for behind, event in enumerate(reversed(events), 1)
    )
