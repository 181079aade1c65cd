"""Fuzzes what a page can send to the sockets of a table, of news and of the dance floor.

    pip install atheris && nice python -m fuzz.sockets /tmp/corpus -max_total_time=600

An input's first byte says what the rest is, and its second which socket gets it. All runs in this process,
on a database of its own, and each input is rolled back. Any exception is a finding.
"""

import asyncio
import json
import os
import random
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import unquote

import atheris
import django

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
with atheris.instrument_imports(include=["games", "autobahn", "daphne"], enable_loader_override=False):
    django.setup()
    from channels.routing import URLRouter
    from daphne.server import Server, twisted_loop
    from daphne.ws_protocol import WebSocketFactory
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.http import QueryDict
    from twisted.internet.error import ConnectionDone
    from twisted.internet.testing import StringTransport
    from twisted.python.failure import Failure

    from clubs import tablets
    from games.floor import rooms as floor
    from games.floor.forms import LeadForm
    from games.live import clock, news, rooms, sockets, table_socket
    from games.live.play import play_all
    from games.live.refusals import SENTENCES
    from games.live.routing import socket_urlpatterns
    from games.rules.base import IllegalMove
    from tests.support import matches
    from tests.support.people import people, session_cookie

MESSAGES, FRAMES, ADDRESS, LEAD = range(4)
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: site\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
TOKEN = "TOKEN"  # stands for the seat's prompt, which no fuzzer would guess
FIELDS = {"hour": 1, "a": 1, "b": 2, "colour": 1, "card": 1, "pose": [0] * 8, "alone": True}
MOVES = "roll look close swap guess uncover draft ready place done next pick leave return pause resume"
SAMPLES = [
    *(
        {"type": "move", "prompt": TOKEN, "seat": 0, "move": {"type": kind, **FIELDS}}
        for kind in MOVES.split()
    ),
    {"type": "seen", "seen": 1, "behind": True},
    {"type": "react", "reaction": "clap"},
    {"type": "beat", "nonce": "", "seen": 1},
]
ODD = [
    None,
    True,
    -1,
    0.5,
    2**63,
    10**400,
    float("nan"),
    "",
    "\0",
    "\ud800",
    [],
    [[]],
    {},
    "clock",
    "ends-in",
]
ODD += [*range(40), *MOVES.split()]

run = twisted_loop.run_until_complete
router = URLRouter(socket_urlpatterns)
time = matches.HandClock()
work = []  # the writer's, done here at once: it would log an exception and go on
writer = SimpleNamespace(
    submit=lambda attempt, line: work.append(lambda: play(attempt, line)),
    do=lambda chore, **_: work.append(chore),
    refresh=lambda match_id: None,
    ask=lambda question: ask(question),
)


def ask(question):
    answer = twisted_loop.create_future()
    work.append(lambda: answer.set_result(question()))
    return answer


def as_on_postgresql(execute, sql, values, many, context):
    assert many or not any(isinstance(value, str) and "\0" in value for value in values or ()), "NUL"
    return execute(sql, values, many, context)


def play(attempt, line):
    [answer] = play_all([attempt])
    if isinstance(answer, IllegalMove):
        assert answer.code in SENTENCES, answer.code
    else:
        json.dumps(answer.move, allow_nan=False)
        for _, push in rooms.show(answer, line):
            push.encode()


class Page:
    """An open socket."""

    def __init__(self, address, cookie, match=None):
        self.address, self.cookie, self.match = address, cookie, match
        path, _, query = address.partition("?")
        headers = [(b"cookie", cookie.encode("latin-1"))]
        scope = {
            "type": "websocket",
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": headers,
        }
        self.inbox, self.is_answered = asyncio.Queue(), False
        self.task = twisted_loop.create_task(router(scope, self.inbox.get, self._read))
        self.send({"type": "websocket.connect"}, until=lambda: self.is_answered)

    def send(self, message, until=None):
        self.inbox.put_nowait(message)
        while not (self.task.done() or (until or self.inbox.empty)()):
            run(asyncio.sleep(0))
            while work:
                work.pop(0)()
        if self.task.done():
            self.task.result()

    def close(self):
        self.send({"type": "websocket.disconnect"}, until=self.task.done)

    def say(self, text):
        if self.match and TOKEN in text and (prompt := matches.prompts_of(self.match).get(0)):
            text = text.replace(TOKEN, prompt.token)
        self.send({"type": "websocket.receive", "text": text})

    async def _read(self, message):
        self.is_answered = True


def messages_in(frames):
    """What Daphne makes of these bytes on an open socket."""
    inbox = asyncio.Queue()
    server = Server(None, endpoints=["unused"])
    server.connections, server.create_application = {}, lambda protocol, scope: inbox
    protocol = WebSocketFactory(server).buildProtocol(None)
    protocol._raw_query_string = b""
    protocol.makeConnection(StringTransport())
    protocol.transport.registerProducer(protocol, True)  # as the request has, before the upgrade
    protocol.dataReceived(HANDSHAKE)
    protocol.serverAccept()
    protocol.dataReceived(frames)
    protocol.connectionLost(Failure(ConnectionDone()))
    messages = [inbox.get_nowait() for _ in range(inbox.qsize())]
    return [message for message in messages if message["type"] == "websocket.receive"]


def reaches_a_new_prompt(match, asked):
    for moves in range(25):
        prompt = matches.prompts_of(matches.play_on(match, time, moves)).get(0)
        if (kind := prompt and prompt.kind) not in asked:
            asked.add(kind)
            return True
    return False


def open_pages():
    """Each game at each of its prompts, with and without a shared device, and then the news."""
    players = people(3)
    cookie = "; ".join(map("=".join, [session_cookie(players[0]), matches.TABLET]))
    for game, variant, size in [("coco", "expert", 2), ("dance", "classic", 3), ("dance", "duel", 2)]:
        for sharing in [(), (0, 1)]:
            asked = set()
            while reaches_a_new_prompt(
                match := matches.started(players[:size], game, variant, sharing=sharing), asked
            ):
                yield Page(f"/ws/tables/{match.key}/?seen=1&language=en", cookie, match)
    yield Page(f"/ws/watch/{match.watch_key}/", "")
    for topic in [f"floor.{room.key}", f"table.{match.pk}", f"host.{match.pk}.{players[0].pk}"]:
        yield Page(news.address_for(topic, players[0]), cookie)


def try_input(data):
    if len(data) < 2:
        return
    kind, page, rest = data[0] % 4, pages[data[1] % len(pages)], data[2:]
    with transaction.atomic(), connection.execute_wrapper(as_on_postgresql):
        if kind == MESSAGES:
            for line in rest.decode(errors="replace").split("\n")[:6]:
                page.say(line)
        elif kind == FRAMES:
            for message in messages_in(rest):
                page.send(message)
        elif kind == ADDRESS and rest.isascii():  # Daphne refuses any other
            address, _, cookie = rest.decode().replace(TOKEN, page.address).partition("\n")
            Page(address, f"{page.cookie}; {cookie}").close()
        elif kind == LEAD and (form := LeadForm(QueryDict(rest))).is_valid():
            floor.lead(room, **form.cleaned_data)
            json.dumps(floor.state_of(room))
        transaction.set_rollback(True)


def mutate(data, most, seed):
    """Changed bytes are seldom JSON, so most changes replace one value, or add a message."""
    luck = random.Random(seed)
    with suppress(ValueError, IndexError, TypeError, KeyError, RecursionError):
        if data[0] % 4 == MESSAGES and luck.random() < 0.7:
            lines = [json.loads(line) for line in data[2:].split(b"\n")]
            if luck.random() < 0.2:
                lines.append(luck.choice(SAMPLES))
            else:
                place = luck.choice(lines)
                while (
                    isinstance(place[key := luck.choice(keys_of(place))], dict | list) and luck.random() < 0.8
                ):
                    place = place[key]
                place[key] = luck.choice(ODD)
            return (data[:2] + "\n".join(map(json.dumps, lines)).encode())[:most]
    return atheris.Mutate(data, most)


def keys_of(value):
    return list(value) if isinstance(value, dict) else range(len(value))


def seeds():
    for number in range(len(pages)):
        yield from (bytes([MESSAGES, number]) + json.dumps(sample).encode() for sample in SAMPLES)
        yield bytes([ADDRESS, number]) + b"TOKEN\ndjango_language=en"
    for cookie in ("sessionid", "device", tablets.COOKIE):  # between quotes, \101 is an escape
        yield bytes([ADDRESS, 0]) + f'TOKEN\n{cookie}="\\000\\010\\100abcdefgh"'.encode()
    yield (
        bytes([FRAMES, 0])
        + b'\x01\x88\0\0\0\0{"type":\x89\x80\0\0\0\0\x80\x87\0\0\0\0"seen"}\x88\x80\0\0\0\0'
    )
    yield bytes([LEAD, 0]) + f"steps=1-2&tempo=120&step=1&starts_at={time.now}".encode()


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with (
        patch.object(table_socket, "writer", writer),
        patch.object(news, "writer", writer),
        patch.object(sockets, "writer", writer),
        patch.object(clock, "now_ms", lambda: time.now),
        patch("games.live.play.luck", random.Random(1)),
        patch.multiple(
            sockets, MESSAGE_BURST=10**9, MOST_SOCKETS_EACH=10**9, BEAT_SECONDS=10**9, WAIT_SECONDS=10**9
        ),
    ):
        sending = twisted_loop.create_task(sockets.send_forever())
        room = floor.open_room({}, "1-2", 120)
        pages = list(open_pages())
        assert len(sockets._open) == len(pages), "A socket was not let in."
        corpus = Path(sys.argv[1])
        corpus.mkdir(exist_ok=True)
        for number, seed in enumerate(seeds()):
            (corpus / f"seed-{number}").write_bytes(seed)
        atheris.Setup([*sys.argv, f"-artifact_prefix={corpus}/"], try_input, custom_mutator=mutate)
        atheris.Fuzz()
