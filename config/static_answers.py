"""Gives the static files from memory.

Through Django each takes several threads and as long as a small page, and a class asks for over a thousand.
Django still makes the first answer, so the headers are its own.
"""

import asyncio
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage

from config.side_pages import Message, whole_answer

UNUSUAL = {b"range", b"if-none-match", b"if-modified-since"}


class StaticAnswers:
    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._answers: dict[tuple[str, str], asyncio.Task[list[Message]]] = {}

    @cached_property
    def _paths(self) -> set[str]:
        """Those with a hash in their name never change. In debug mode no page names them."""
        return {
            settings.STATIC_URL + name for name in getattr(staticfiles_storage, "hashed_files", {}).values()
        }

    async def answer(self, scope: Message, send: Any) -> bool:
        """Says whether the request is dealt with. Only a browser's plain request is."""
        if scope.get("method") != "GET" or scope["path"] not in self._paths:
            return False
        headers = dict(scope["headers"])
        if headers.get(b"accept-encoding", b"").split(b",")[0] != b"gzip" or UNUSUAL & headers.keys():
            return False
        key = scope["scheme"], scope["path"]
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._ask_django(scope))
        messages = await asyncio.shield(self._answers[key])  # others wait for the same answer
        if not messages:
            self._answers.pop(key, None)
        for message in messages:
            await send(dict(message))
        return bool(messages)

    async def _ask_django(self, scope: Message) -> list[Message]:
        """Nothing for a redirect or an error, which is not for everyone."""
        headers = [(b"host", dict(scope["headers"]).get(b"host", b"")), (b"accept-encoding", b"gzip")]
        with suppress(OSError):
            start, *pieces = await whole_answer(self._pages, scope | {"headers": headers})
            if start["status"] == 200:
                body = b"".join(piece.get("body", b"") for piece in pieces)
                return [start, {"type": "http.response.body", "body": body}]
        return []
