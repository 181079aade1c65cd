"""A table is drawn in parts. Each is one element with an id, and is sent only when it has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, override

F = TypeVar("F", bound=Callable[..., Any])

_language: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def drawing_in(language: str | None) -> Iterator[None]:
    """Django's `override`, with the language at hand: its own lookup is slow, and a move makes thirty."""
    before = _language.set(language)
    try:
        if language == get_language():
            yield
        else:
            with override(language):
                yield
    finally:
        _language.reset(before)


def cached(size: int = 1024) -> Callable[[F], F]:
    """For a function that draws a part from hashable arguments alone. It is kept for each language."""

    def decorator(draw: F) -> F:
        @lru_cache(maxsize=size)
        def drawn_in(_in_language: str, /, *args: Any, **kwargs: Any) -> Any:
            return draw(*args, **kwargs)

        @wraps(draw)
        def drawn(*args: Any, **kwargs: Any) -> Any:
            return drawn_in(_language.get() or get_language(), *args, **kwargs)

        return cast(F, drawn)

    return decorator


def render(template: str, **context: Any) -> SafeString:
    lines = map(str.strip, render_to_string(template, context).split("\n"))
    return mark_safe(" ".join(filter(None, lines)))
