"""Refuses sockets that another site's page opens with a visitor's cookies.

Channels' own validator lets every origin in when ALLOWED_HOSTS is "*", as it is on a club's wifi.
"""

from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def same_origin_only(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = headers.get(b"origin"), headers.get(b"host", b"")
        # Browsers always name the origin. Other clients have no visitor's cookies to misuse.
        if origin is None or origin.lower().partition(b"://")[2] == host.lower():
            await inner(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})

    return application
