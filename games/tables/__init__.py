"""Draws a table from a seat's view, and puts its events into words."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol, cast

from games.catalogue import CATALOGUE
from games.rules.base import Event
from games.tables import shell
from games.tables.scene import Company, Scene


class GameTable(Protocol):
    def parts(self, scene: Scene[Any]) -> dict[str, str]:
        """HTML that is marked safe, by element id. The ids are the same all through a match."""

    def describe(self, event: Event, names: Sequence[str]) -> str:
        """One public event as a plain sentence."""

    def speak(self, event: Event, names: Sequence[str]) -> str:
        """The same in a few words that a five-year-old knows, or "" for an event that is better unsaid."""


TABLES = {key: cast(GameTable, import_module(game.table)) for key, game in CATALOGUE.items()}


def parts_for(scene: Scene[Any]) -> dict[str, str]:
    return TABLES[scene.game].parts(scene) | shell.parts(scene)


def describe(game: str, event: Event, names: Sequence[str]) -> str:
    return _teller(game, event).describe(event, names)


def with_words(game: str, events: Sequence[Event], company: Company) -> list[Event]:
    names = company.translated_names()
    return [{**event, "words": describe(game, event, names)} for event in events]


def spoken(game: str, events: Sequence[Event], company: Company) -> list[str]:
    names = company.translated_names()
    return [_teller(game, event).speak(event, names) for event in events]


def _teller(game: str, event: Event) -> GameTable:
    return shell if event["type"] in shell.WORDS else TABLES[game]
