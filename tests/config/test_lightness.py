"""What keeps the server small, and pages out of the way of moves."""

import subprocess
import sys

import pytest
from django.core.handlers.asgi import ASGIHandler

from config import interpreter

LOADED_WHEN_NEEDED = {"pygal", "openskill", "openpyxl", "icalendar", "chardet", "anyio", "psutil"}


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


@pytest.mark.parametrize(
    ("version", "is_roomy"),
    [((3, 11, 7), True), ((3, 13, 12), True), ((3, 13, 13), False), ((3, 14, 3), True), ((3, 14, 4), False)],
)
def test_the_stack_is_enlarged_only_on_pythons_with_the_bug(monkeypatch, version, is_roomy):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        respond = interpreter.roomy_stack(str.upper)
    assert (respond.__code__.co_stacksize > 1000) == is_roomy
    assert respond("page") == "PAGE"
