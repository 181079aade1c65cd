"""Daphne, with limits on connections and on a request's body. By itself it has neither.

They apply before Django hears of a request. Importing this module installs Twisted's reactor.
"""

import asyncio
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any

from daphne import http_protocol, server
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from twisted.internet.defer import Deferred
from twisted.protocols.policies import WrappingFactory

from accounts.languages import language_from_headers

# Above the largest import with the most pasted cells, so that its form can say what is wrong with those.
LARGEST_UPLOAD = 13 * 1024 * 1024
PIECE_BYTES = 256 * 1024
# A browser reads no answer until it has sent all, and shows an error of its own if it is cut off.
LINGER_SECONDS = 60
KEPT_FOR_REFUSALS = 20  # the last connections are only told that the site is full
# In one turn of the event loop. Twisted would take all that wait, and in a rush a slow machine would then
# answer none of them before their time-outs.
ACCEPTED_AT_ONCE = 16


class Request(http_protocol.WebRequest):
    content: IO[bytes]
    is_refused = False
    body_file: IO[bytes] | None = None

    def __init__(self, channel: Any, *arguments: Any) -> None:
        # Twisted would parse each form on the event loop, in many times its size, and nobody reads that.
        super().__init__(channel, *arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        """The headers are in. Without a length, the body comes in chunks."""
        self.largest = self._largest_body()
        if self.server.room() < KEPT_FOR_REFUSALS:
            self._refuse(503, "503.html", cause="crowded")
        elif (length or 0) > self.largest:
            self._refuse(413, "413.html")
        else:
            super().gotLength(length)
            if self.server.room() < self.server.most_connections // 2:
                # Each browser would keep six idle connections, where its table needs one.
                self.channel.persistent = False
                self.setHeader(b"Connection", b"close")

    def handleContentChunk(self, data: bytes) -> None:
        if self.is_refused:
            return
        if self.content.tell() + len(data) > self.largest:
            self._refuse(413, "413.html")
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.is_refused:
            self.loseConnection()
            return
        if self.content.tell() > PIECE_BYTES:  # Daphne would read all of it into memory at once
            self.body_file, self.content = self.content, BytesIO()
        super().requestReceived(command, path, version)

    def connectionLost(self, reason: Any) -> None:
        if self.is_refused and self._cut_off.active():
            self._cut_off.cancel()
        super().connectionLost(reason)

    def _largest_body(self) -> int:
        if self._header("Upgrade") == "websocket":
            return 0
        is_upload = self._header("Content-Type").startswith("multipart/form-data")
        return LARGEST_UPLOAD if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def _header(self, name: str) -> str:
        return str(self.requestHeaders.getRawHeaders(name.encode(), [b""])[0].decode("latin-1").lower())

    def _refuse(self, status: int, template: str, **context: str) -> None:
        """Answers now. What still arrives is dropped."""
        self.is_refused = True
        self._cut_off = self.channel.callLater(LINGER_SECONDS, self.transport.abortConnection)
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
        language = language_from_headers(self._header("Accept-Language"), self._header("Cookie"))
        with translation.override(language):
            page = render_to_string(template, context).encode()
        headers = [
            (b"Content-Type", b"text/html; charset=utf-8"),
            (b"Content-Length", b"%d" % len(page)),
            (b"Content-Security-Policy", b"default-src 'self'; frame-ancestors 'none'"),
            (b"Connection", b"close"),
        ]
        self.channel.writeHeaders(b"HTTP/1.1", b"%d" % status, HTTPStatus(status).phrase.encode(), headers)
        self.channel.write(page)


class Connections(WrappingFactory):
    """Counts sockets too: Daphne keeps this factory's wrapper when it upgrades a connection."""

    def __init__(self, daphne: "Server", port: Any) -> None:
        super().__init__(daphne.http_factory)
        self.daphne = daphne
        self.accept_from(port)

    def accept_from(self, port: Any) -> None:
        self.port = port
        self._slow_down()

    def buildProtocol(self, address: Any) -> Any:
        asyncio.get_event_loop().call_soon(self._slow_down)  # after Twisted has raised the number
        if self.daphne.room() <= 0:
            return None  # which closes it
        wrapper = super().buildProtocol(address)
        wrapper.wrappedProtocol.requestFactory = Request
        return wrapper

    def _slow_down(self) -> None:
        self.port.numberAccepts = ACCEPTED_AT_ONCE


class Server(server.Server):
    def __init__(self, application: Any, most_connections: int, **options: Any) -> None:
        super().__init__(_reading_large_bodies(application), **options)
        self.most_connections = most_connections

    def room(self) -> int:
        """For how many more connections."""
        return self.most_connections - len(self.factory.protocols)

    def listen_success(self, port: Any) -> None:
        """Comes before the first connection. Daphne has no setting for its factory."""
        self.factory = port.factory = Connections(self, port)
        super().listen_success(port)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, Request) and protocol.body_file:
            scope["body_file"] = protocol.body_file
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Deferred[Any]:
        """Daphne waits only for the first to end. The other views would wait for a stopped loop, for ever."""
        running = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in running:
            task.cancel()
        return Deferred.fromFuture(asyncio.gather(*running, return_exceptions=True))


def _reading_large_bodies(inner: Any) -> Any:
    def application(scope: dict[str, Any], receive: Any, send: Any) -> Any:
        if "body_file" not in scope:
            return inner(scope, receive, send)
        return with_body(scope.pop("body_file"), scope, receive, send)

    async def with_body(file: IO[bytes], scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def next_message() -> Any:
            """After the file comes the empty body that Daphne was given, which ends it."""
            if piece := file.read(PIECE_BYTES):
                return {"type": "http.request", "body": piece, "more_body": True}
            return await receive()

        with file:
            file.seek(0)
            await inner(scope, next_message, send)

    return application
