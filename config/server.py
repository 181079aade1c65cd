"""Runs the site on Daphne."""

import sys
from collections.abc import Callable
from contextlib import suppress

from config import capacity

# Well above the socket's own limit, so that an oversized message gets an answer before the line is cut.
LARGEST_FRAME = 64 * 1024
# Connections that wait to be taken. With thousands, a slow machine gets to each only after its page has given
# up. The system drops the rest at no cost, and they call again.
BACKLOG = 128


def run(host: str, port: int, on_ready: Callable[[], None] | None = None) -> None:
    # TLS is a proxy's job. Twisted does without where pyOpenSSL cannot be imported, and that saves 6 MB.
    sys.modules.setdefault("OpenSSL", None)  # type: ignore[arg-type]
    with suppress(ImportError):  # it is installed on Linux alone
        import uvloop
        from twisted.internet import asyncioreactor

        asyncioreactor.install(uvloop.new_event_loop())  # Daphne keeps a reactor of this kind
    # Importing Daphne installs Twisted's reactor, which no other command needs.
    from daphne.endpoints import build_endpoint_description_strings

    from config.asgi import application
    from config.limited_daphne import Server

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    Server(
        application,
        capacity.most_connections(),
        endpoints=[f"{endpoint}:backlog={BACKLOG}"],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=on_ready,
    ).run()
