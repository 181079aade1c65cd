import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.people import session_cookie


class Line:
    """A socket to the test server that keeps the page as a browser would."""

    def __init__(self, socket):
        self.socket = socket
        self.parts, self.events, self.prompt, self.n = {}, [], None, 0

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def move(self, kind, **fields):
        self.send({"type": "move", "prompt": self.prompt, "move": {"type": kind, **fields}})

    def receive(self, *kinds, timeout=20):
        """The next message of one of these kinds."""
        for _ in range(10_000):
            message = json.loads(self.socket.recv(timeout))
            if message["type"] == "beat":
                self.send({"type": "beat", "nonce": message["nonce"]})
                timeout -= 4
            if message["type"] == "table":
                self.parts |= message["parts"]
                self.events += message["events"]
                self.prompt, self.n = message["prompt"], message["n"]
            if message["type"] in kinds:
                return message
        raise AssertionError(f"no message of kind {kinds}")

    def catch_up(self, move_count):
        while self.n < move_count:
            self.receive("table")


@contextmanager
def line_to(site, path, player=None, cookie=None, **options):
    cookie = session_cookie(player) if player else cookie
    headers = {"Cookie": "=".join(cookie)} if cookie else {}
    address = f"ws://127.0.0.1:{site.port}{path}"
    with connect(address, additional_headers=headers, proxy=None, max_queue=None, **options) as socket:
        yield Line(socket)


@contextmanager
def seated(site, match, player, seen=0):
    """A player's socket, after its first push."""
    with line_to(site, f"/ws/tables/{match.key}/?seen={seen}", player) as line:
        line.receive("table")
        yield line
