"""What keeps the server small, and pages out of the way of moves."""

import subprocess
import sys

from django.core.handlers.asgi import ASGIHandler

LOADED_WHEN_NEEDED = {"pygal", "openskill", "openpyxl", "icalendar", "charset_normalizer"}


def test_rarely_used_libraries_are_not_loaded_with_the_routes():
    code = (
        "import django, sys; django.setup();"
        "from config import interpreter; interpreter.settle(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "stats.views.charts" in loaded
    assert not LOADED_WHEN_NEEDED.intersection(loaded)


def test_the_inner_middleware_is_synchronous():
    layers = [hook.func.__self__ for hook in ASGIHandler()._view_middleware]
    assert layers
    assert not any(layer.async_mode for layer in layers)
