"""A table is drawn in parts. Each is one element with an id, and is sent only when it has changed."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])

_INDENT = re.compile(r"\s*\n\s*")


def cached(size: int = 1024) -> Callable[[F], F]:
    """For a function that draws a part from hashable arguments alone. It is kept for each language."""

    def decorator(draw: F) -> F:
        @lru_cache(maxsize=size)
        def drawn_in(_language: str, /, *args: Any, **kwargs: Any) -> Any:
            return draw(*args, **kwargs)

        @wraps(draw)
        def drawn(*args: Any, **kwargs: Any) -> Any:
            return drawn_in(get_language(), *args, **kwargs)

        return cast(F, drawn)

    return decorator


def render(template: str, **context: Any) -> SafeString:
    return mark_safe(_INDENT.sub(" ", render_to_string(template, context)).strip())
