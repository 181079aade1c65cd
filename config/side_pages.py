"""While many tables are in play, the pages of statistics are drawn by a second, low-priority process.

They only read, and each takes as long as dozens of moves. In this process they would hold up those moves.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import Resolver404, resolve

from accounts.commands import start_module
from accounts.heavy import is_heavy
from config import interpreter

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# A club's laptop stays below this, and so needs one process only.
FROM_TABLES = 20

_thread = ThreadPoolExecutor(1, "side-pages")
_process: subprocess.Popen[bytes] | None = None


async def answer(scope: Message, tables_in_play: int, send: Any) -> bool:
    """Says whether it has answered the request."""
    if tables_in_play < FROM_TABLES or scope.get("method") != "GET" or not _is_heavy(scope["path"]):
        return False
    messages = await asyncio.get_running_loop().run_in_executor(_thread, _ask, scope)
    for message in messages:
        await send(message)
    return bool(messages)


def _is_heavy(path: str) -> bool:
    try:
        return is_heavy(resolve(path).func)
    except Resolver404:
        return False


def _ask(scope: Message) -> list[Message]:
    global _process
    try:
        _process = _process or start_module(__name__)
        assert _process.stdin
        assert _process.stdout
        pickle.dump(scope, _process.stdin)
        _process.stdin.flush()
        messages: list[Message] = pickle.load(_process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        logger.warning("The process for statistics pages is gone, and will be started again: %r", error)
        if _process:
            _process.kill()
            _process.wait()
        _process = None
        return []
    return messages


async def _draw(pages: Any, scope: Message) -> list[Message]:
    request: asyncio.Queue[Message] = asyncio.Queue()
    request.put_nowait({"type": "http.request"})
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    await pages(scope, request.get, keep)
    return messages


def _serve() -> None:
    """Until the pipe closes, which it does however the server ends."""
    if sys.platform != "win32":
        os.nice(10)
    pipe = sys.stdout.buffer
    with redirect_stdout(sys.stderr), suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        pages = get_asgi_application()
        interpreter.settle()
        while True:
            pickle.dump(asyncio.run(_draw(pages, pickle.load(sys.stdin.buffer))), pipe)
            pipe.flush()


if __name__ == "__main__":
    _serve()
