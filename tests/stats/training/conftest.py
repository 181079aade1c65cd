import pytest

from tests.support.training import Calendar


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)
