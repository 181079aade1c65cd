"""How far a long import or export has come. The work reports it here, and whoever waits can listen."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Listener = Callable[[str, int | None], None]  # Gets the step, and how many percent of it are done.

EVERY_SECONDS = 0.3

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


@contextmanager
def told_to(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def begin(step: str) -> None:
    """For a step that cannot be counted."""
    if listener := _listener.get():
        listener(step, None)


def counted(step: str, items: Iterable[T], total: int = 0) -> Iterator[T]:
    listener, told_at = _listener.get(), -EVERY_SECONDS
    total = len(items) if isinstance(items, Collection) else total
    for done, item in enumerate(items):
        if listener and time.monotonic() - told_at >= EVERY_SECONDS:
            listener(step, min(100, 100 * done // total) if total else None)
            told_at = time.monotonic()
        yield item


def noting(note: Path, function: Callable[..., T], *arguments: Any) -> T:
    """Calls the function, and keeps its progress in a file, where any worker of the site can read it."""
    with told_to(lambda step, percent: write(note, step, percent)):
        return function(*arguments)


def write(note: Path, step: str, percent: int | None = None) -> None:
    note.write_text(json.dumps({"step": step, "percent": percent}))


def read(note: Path) -> dict[str, Any]:
    """Empty if no work is going on, and for the moment in which the file is being written."""
    try:
        return dict(json.loads(note.read_text()))
    except (OSError, ValueError):
        return {}
