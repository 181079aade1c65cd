"""What every socket of the site does: check who is asking, keep a heartbeat, and stay within limits."""

import asyncio
import json
import logging
import secrets
import time
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import parse_cookie
from django.utils import timezone

from accounts.languages import language_from_headers
from accounts.limits import household
from accounts.models import Player
from accounts.players import viewer_with_cookies
from clubs import tablets
from games import devices
from games.live import door
from games.live.refusals import refusal
from games.live.writer import Unanswered, writer
from games.models import FormerLinks

logger = logging.getLogger(__name__)

BEAT_SECONDS = 4
BEAT_GRID_SECONDS = 1 / 32
MOST_MISSED_BEATS = 4
WAIT_SECONDS = 2  # well within the 5 s that Daphne gives a handshake
LONGEST_MESSAGE = 1_000
MESSAGES_A_SECOND = 30
MESSAGE_BURST = 60
MOST_SOCKETS_EACH = 40
MOST_SOCKETS_AN_ADDRESS = 200  # of visitors who are not signed in

START_OVER, FORBIDDEN, TOO_MANY = 4000, 4403, 4429

STAMP_MARGIN = timedelta(seconds=15)  # for a change that was stamped well before it was committed

_open: set["Socket"] = set()
_open_by_owner: Counter[str] = Counter()


class Socket(AsyncWebsocketConsumer):
    watch_key = ""  # the watch link that let it in
    visit = ""  # the key of its session, on a club's tablet
    device = ""
    on_device: Mapping[int, int] = {}  # those who play on it without a log-in: their row -> their player
    language = ""
    _is_accepted = False

    def admit(self, player: Player | None) -> bool:
        """In the writer's thread: whether this visitor may come in."""
        raise NotImplementedError

    def opened(self) -> None:
        raise NotImplementedError

    def closed(self) -> None:
        raise NotImplementedError

    def heard(self, message: dict[str, Any]) -> None:
        self.refuse("unknown-move")

    def beating(self) -> dict[str, Any]:
        """What the heartbeat carries."""
        return {}

    def answered(self, message: dict[str, Any]) -> None:
        """The page has answered a heartbeat."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and hops to a thread for each message, and gives each socket a
        # channel. Here words arrive through the hub, which has one for the whole process.
        self.scope, self.base_send = scope, send
        self._allowance, self._last_heard = float(MESSAGE_BURST), time.monotonic()
        await receive()  # "websocket.connect"
        async with asyncio.TaskGroup() as tasks:
            entering = tasks.create_task(self.connect())
            try:
                while (message := await receive())["type"] != "websocket.disconnect":
                    await self.receive(message.get("text"))
            finally:
                entering.cancel()  # it gives up its place in the queue
                self._forget()

    async def connect(self) -> None:
        self.language = self._language()
        self._plan_wait(0 if door.has_queue() else WAIT_SECONDS)
        try:
            async with door.turn():
                self.connected_at = time.monotonic()
                admitted = await writer.ask(self._identify)
        except Unanswered:
            self._turn_away(START_OVER)
            return
        finally:
            self._timer.cancel()
        if not admitted:
            self._turn_away(FORBIDDEN)
        elif _open_by_owner[self._owner] >= (
            MOST_SOCKETS_EACH if self.player_id else MOST_SOCKETS_AN_ADDRESS
        ):
            self._tell(refusal("too-many-pages", self.language))
            self._turn_away(TOO_MANY)
        else:
            self._accept()
            _open.add(self)
            _open_by_owner[self._owner] += 1
            self._nonces: list[str] = []
            self._plan_beat()
            self.opened()

    def _accept(self) -> None:
        if not self._is_accepted:
            self._is_accepted = True
            _send_soon(self, {"type": "websocket.accept"})

    def _tell(self, text: str) -> None:
        """For one that has not been let in."""
        self._accept()
        _send_soon(self, {"type": "websocket.send", "text": text})

    def _turn_away(self, code: int) -> None:
        self._accept()  # even to be refused: a browser tells its page nothing about a failed handshake
        _send_soon(self, {"type": "websocket.close", "code": code})

    def _plan_wait(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._say_wait)

    def _say_wait(self) -> None:
        """In a long queue, so that neither Daphne nor the page gives up and goes to its end again."""
        self._tell('{"type": "wait"}')
        self._plan_wait(BEAT_SECONDS)

    def _identify(self) -> bool:
        player = viewer_with_cookies(self._header(b"cookie"))
        cookies = parse_cookie(self._header(b"cookie"))
        if player and cookies.get(tablets.COOKIE):
            self.visit = cookies[settings.SESSION_COOKIE_NAME]
        self.device = devices.device_in(cookies)
        if self.device:
            self.on_device = dict(devices.on_device(self.device).values_list("pk", "player"))
        self.player_id = player.pk if player else None
        self._owner = str(self.player_id or household((self.scope.get("client") or [""])[0]))
        return self.admit(player)

    def _language(self) -> str:
        """A page names its own, so that its pushes fit it. Anything else gets what a page would."""
        asked_for = self._header(b"accept-language")
        return language_from_headers(asked_for, self._header(b"cookie"), self.asked("language"))

    def _header(self, name: bytes) -> str:
        return str(dict(self.scope["headers"]).get(name, b"").decode("latin-1"))

    def asked(self, name: str) -> str:
        """From the address's query string."""
        return str(parse_qs(self.scope["query_string"].decode("latin-1")).get(name, [""])[0])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._within_rate():
            return
        message = read_message(text_data)
        if self not in _open:
            if not self._timer.cancelled() and isinstance(message, dict) and message["type"] == "move":
                self._tell(refusal("not-saved", self.language))  # it is still in the queue
        elif isinstance(message, str):
            self.refuse(message)
        elif message["type"] != "beat":
            self.heard(message)
        elif message.get("nonce") in self._nonces:
            del self._nonces[: self._nonces.index(message["nonce"]) + 1]
            self.answered(message)

    @property
    def is_open(self) -> bool:
        return self in _open

    def say(self, text: str) -> None:
        """Sends without waiting, and in order."""
        if self in _open:
            _send_soon(self, {"type": "websocket.send", "text": text})

    def refuse(self, code: str) -> None:
        self.say(refusal(code, self.language))

    def end(self, code: int = START_OVER) -> None:
        if self in _open:
            self._forget()
            _send_soon(self, {"type": "websocket.close", "code": code})

    def _forget(self) -> None:
        if self in _open:
            _open.remove(self)
            _open_by_owner[self._owner] -= 1
            if not _open_by_owner[self._owner]:
                del _open_by_owner[self._owner]
            self._timer.cancel()
            self.closed()

    def _within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = (
            min(MESSAGE_BURST, self._allowance + (now - self._last_heard) * MESSAGES_A_SECOND) - 1
        )
        self._last_heard = now
        if self._allowance < -MESSAGE_BURST:
            self.end(TOO_MANY)
        elif self._allowance < 0:
            self.refuse("too-fast")
        return self._allowance >= 0

    def _plan_beat(self) -> None:
        # On a grid, so that one waking of the process serves several sockets.
        loop = asyncio.get_running_loop()
        due = (loop.time() + BEAT_SECONDS) // BEAT_GRID_SECONDS * BEAT_GRID_SECONDS
        self._timer = loop.call_at(due, self._beat)

    def _beat(self) -> None:
        # Only a page that reads can echo a nonce. One that does not would have Daphne buffer for ever.
        if len(self._nonces) >= MOST_MISSED_BEATS:
            self.end()
            return
        self._nonces.append(secrets.token_hex(4))
        self.say(json.dumps({"type": "beat", "nonce": self._nonces[-1], **self.beating()}))
        self._plan_beat()


def read_message(text: str | None) -> dict[str, Any] | str:
    """A JSON object with a "type", or else the code of the refusal."""
    if text is not None and len(text) > LONGEST_MESSAGE:
        return "too-large"
    if text is None or text.count("[") + text.count("{") > 8:
        return "malformed"
    try:
        message = json.loads(text)
    except ValueError:
        return "malformed"
    return message if isinstance(message, dict) and isinstance(message.get("type"), str) else "malformed"


_unsent: list[tuple[Socket, dict[str, Any]]] = []
_has_unsent = asyncio.Event()


def _send_soon(socket: Socket, message: dict[str, Any]) -> None:
    _unsent.append((socket, message))
    _has_unsent.set()


async def send_forever() -> None:
    """One task sends for all sockets. Daphne buffers, so a slow reader never holds it up."""
    while await _has_unsent.wait():
        _has_unsent.clear()
        batch = _unsent.copy()
        _unsent.clear()
        for socket, message in batch:
            try:
                await socket.base_send(message)
            except Exception as error:  # the line broke since the message was written
                logger.debug("Could not send: %s", error)


async def end_revoked_forever() -> None:
    """Ends sockets whose grant has ended: a log-in, a membership, a watch link, a visit or a check-in."""
    checked_at, zero = time.monotonic(), _zero()
    while True:
        await asyncio.sleep(1)
        now, new_zero = time.monotonic(), _zero()
        # If the system clock has been set since the last look, a change may be stamped by either time.
        zeros = [zero, new_zero] if abs(new_zero - zero) > timedelta(seconds=1) else [new_zero]
        try:
            for each in zeros if _open else ():
                for socket in await _revoked(list(_open), checked_at, each):
                    socket.end()
        except DatabaseError:
            continue
        checked_at, zero = now, new_zero


def _zero() -> datetime:
    """The system clock's time at which `time.monotonic` was zero."""
    return timezone.now() - timedelta(seconds=time.monotonic())


@database_sync_to_async
def _revoked(sockets: list[Socket], checked_at: float, zero: datetime) -> list[Socket]:
    def at(seconds: float) -> datetime:
        return zero + timedelta(seconds=seconds)

    lately = at(checked_at) - STAMP_MARGIN, at(time.monotonic()) + STAMP_MARGIN
    changed = Player.objects.filter(access_changed_at__range=lately)
    changes: dict[Any, Any] = dict(changed.values_list("pk", "access_changed_at"))
    replaced = set(FormerLinks.objects.filter(replaced_at__range=lately).values_list("watch_key", flat=True))
    ended = tablets.ended_visits({socket.visit for socket in sockets if socket.visit})
    off_device = devices.ended({row for socket in sockets for row in socket.on_device})

    def has_changed(socket: Socket, player_id: int | None) -> bool:
        return player_id in changes and at(socket.connected_at) <= changes[player_id]

    return [
        socket
        for socket in sockets
        if has_changed(socket, socket.player_id)
        or any(row in off_device or has_changed(socket, player) for row, player in socket.on_device.items())
        or socket.watch_key in replaced
        or socket.visit in ended
    ]
