"""The mark on views that a busy site draws in another process. See `config/side_pages.py`."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def heavy(view: View) -> View:
    """For a view that takes as long as dozens of moves. It must only read: it may be ended at any moment."""
    vars(view)["is_heavy"] = True
    return view


def is_heavy(view: Callable[..., Any]) -> bool:
    return getattr(view, "is_heavy", False)
