"""The lightest possible clients, so that the server is the one that runs out of breath. Loopback only."""

import asyncio
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

HOST = "127.0.0.1"
CSRF = "b" * 32


class Socket(asyncio.Protocol):
    """A WebSocket for unfragmented text. A library's would cost as much as the server that it measures."""

    bytes_read = 0

    def __init__(self, on_text: Callable[["Socket", bytes], None], on_lost: Callable[[], None]) -> None:
        self.on_text, self.on_lost = on_text, on_lost
        self.buffer, self.shaken, self.closing = b"", False, False

    @classmethod
    async def open(cls, port: int, path: str, cookie: str, *handlers: Any) -> "Socket":
        transport, socket = await asyncio.get_running_loop().create_connection(
            lambda: cls(*handlers), HOST, port
        )
        socket.transport = transport
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
            f"Cookie: {cookie}\r\n\r\n".encode()
        )
        return socket

    def send(self, text: str, opcode: int = 1) -> None:
        data = text.encode("latin-1")
        size = bytes([128 + len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.transport.write(
            bytes([128 + opcode]) + size + bytes(4) + data
        )  # a mask of zeros changes nothing

    def close(self) -> None:
        self.closing = True
        self.transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        if not self.closing:
            self.on_lost()

    def data_received(self, data: bytes) -> None:
        Socket.bytes_read += len(data)
        self.buffer += data
        if not self.shaken:
            if b"\r\n\r\n" not in self.buffer:
                return
            self.buffer, self.shaken = self.buffer.split(b"\r\n\r\n", 1)[1], True
        while len(self.buffer) >= 2:
            opcode, size = self.buffer[0] & 15, self.buffer[1]
            start = {126: 4, 127: 10}.get(size, 2)
            end = start + (int.from_bytes(self.buffer[2:start]) if start > 2 else size)
            if len(self.buffer) < end:
                return
            payload, self.buffer = self.buffer[start:end], self.buffer[end:]
            if opcode == 1:
                self.on_text(self, payload)
            elif opcode == 9:
                self.send(payload.decode("latin-1"), opcode=10)
            elif opcode == 8:
                self.transport.close()


async def request(port: int, path: str, cookie: str = "", form: dict[str, Any] | None = None) -> str:
    """A GET, or with a form a POST. Returns where it redirects to, if it does."""
    body = urlencode(form or {}, doseq=True)
    reader, writer = await asyncio.open_connection(HOST, port)
    writer.write(
        f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nConnection: close\r\n"
        f"Cookie: csrftoken={CSRF}; {cookie}\r\nX-CSRFToken: {CSRF}\r\nAccept-Encoding: gzip\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    head = (await reader.read()).split(b"\r\n\r\n")[0].decode()
    writer.close()
    if head.split()[1] not in ("200", "302"):
        raise RuntimeError(f"{path} answered {head.splitlines()[0]}")
    location = re.search(r"(?im)^location: (\S+)", head)
    return location[1] if location else ""
