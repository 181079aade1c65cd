"""Players who keep playing through nginx, whatever happens to the servers, and remember what they saw."""

import json
import random
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import Error as DatabaseError
from django.db import connection
from websockets.exceptions import WebSocketException

from games.models import Move
from games.rules import table as tables
from tests.cluster.site import models_on
from tests.support.matches import good_move, live, started
from tests.support.people import person, session_cookie

RESEND_SECONDS = 0.3


def someone():
    return person(f"Monkey {secrets.token_hex(4)}")


class Seat:
    """A page with an impatient player, who repeats each move until the table has gone on."""

    def __init__(self, cluster, match, number, player, choose):
        self.cluster, self.match, self.number, self.choose = cluster, match, number, choose
        self.cookie, self.luck = session_cookie(player), random.Random(number)
        self.socket, self.prompt, self.n, self.sent_at = None, None, 0, 0
        self.pushes, self.moves, self.parts, self.here, self.workers = [], {}, {}, [], []

    def connect(self):
        self.socket = self.cluster.socket(f"/ws/tables/{self.match.key}/?seen={self.n}", self.cookie)
        self.workers.append(self.socket.response.headers["X-Worker"])

    def step(self):
        try:
            if not self.socket:
                self.connect()
            self._read()
            if self.prompt and time.monotonic() - self.sent_at > RESEND_SECONDS:
                self._move()
        except (OSError, WebSocketException):
            self.close()

    def close(self):
        if self.socket:
            self.socket.close()
        self.socket = self.prompt = None

    def _read(self):
        while True:
            try:
                message = json.loads(self.socket.recv(0))
            except TimeoutError:
                return
            self.here = message.get("here", self.here)
            if message["type"] == "beat":
                self.socket.send(json.dumps({"type": "beat", "nonce": message["nonce"], "seen": self.n}))
            elif message["type"] == "table":
                if message["prompt"] != self.prompt:  # not at once, to stay within a socket's rate
                    self.sent_at = time.monotonic() - RESEND_SECONDS + 0.04
                self.pushes.append(message)
                self.parts |= message["parts"]
                self.prompt, self.n = message["prompt"], message["n"]

    def _move(self):
        self.sent_at = time.monotonic()
        if self.prompt not in self.moves:
            try:
                current = live(self.match)
            except DatabaseError:
                connection.close()
                return
            asked = tables.prompts(current.rules, current.table).get(self.number)
            if not asked or asked.token != self.prompt:
                return
            self.moves[self.prompt] = self.choose(current, self.number, self.luck)
        self.socket.send(json.dumps({"type": "move", "prompt": self.prompt, "move": self.moves[self.prompt]}))


def poor_move(current, seat, luck):
    """Never scores, so that the match lasts."""
    move = good_move(current, seat, luck)
    if move["type"] == "guess":
        move["hour"] = luck.choice([hour for hour in current.table.game.hours if hour != move["hour"]])
    return {"type": "done"} if move["type"] == "place" else move


class Table:
    def __init__(self, cluster, game, variant, size, bots=(), choose=good_move):
        players = [someone() for _ in range(size)]
        self.match = started(players, game, variant, bots, pace="relaxed")
        self.seats = [Seat(cluster, self.match, n, player, choose) for n, player in enumerate(players)]
        for seat in self.seats:
            seat.connect()

    @property
    def shown(self):
        """The last move that all seats have seen."""
        return min(seat.n for seat in self.seats)

    def assert_nothing_lost_or_doubled(self):
        stored = list(self.match.moves.all())
        assert [move.number for move in stored] == list(range(1, len(stored) + 1))
        for seat in self.seats:
            # A push is the acknowledgement, so each must tell of stored moves, with none left out.
            shown = 0
            for push in seat.pushes:
                assert shown <= push["n"] <= len(stored)
                told = [{k: v for k, v in event.items() if k != "words"} for event in push["events"]]
                happened = [event for move in stored[shown : push["n"]] for event in move.events]
                assert told == (happened[len(happened) - len(told) :] if push["whole"] else happened)
                shown = push["n"]
            # Each stored move uses up one that was chosen, however often that was sent.
            chosen = iter(seat.moves.values())
            for move in stored:
                if (move.seat, move.made_by) == (seat.number, Move.By.PERSON):
                    assert move.move in chosen, f"move {move.number} is there twice"


@contextmanager
def playing(cluster, tables):
    """Each table plays in a thread, so that the test can break things meanwhile."""
    done = threading.Event()

    def play(table):
        with models_on(cluster.database_url):
            while not done.wait(0.01):
                for seat in table.seats:
                    seat.step()
        for seat in table.seats:
            seat.close()

    with ThreadPoolExecutor(len(tables)) as threads:
        running = [threads.submit(play, table) for table in tables]
        try:
            yield
        finally:
            done.set()
            for each in running:
                each.result()
