from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html

from games.rules.base import Event
from games.tables.scene import Scene


def parts(scene: Scene[Any]) -> dict[str, str]:
    return {"board": format_html('<div id="board">{}</div>', scene.view)}


def describe(event: Event, names: Sequence[str]) -> str:
    return str(event["type"])
