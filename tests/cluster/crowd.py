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
ADDED = ("words", "n")  # to a stored event, on its way to a page


def someone():
    return person(f"Monkey {secrets.token_hex(4)}")


class Seat:
    """A page with an impatient player, who repeats each move until the table has gone on."""

    def __init__(self, cluster, match, number, player, choose, think):
        self.cluster, self.match, self.number, self.choose = cluster, match, number, choose
        self.cookie, self.luck = session_cookie(player), random.Random(number)
        self.socket, self.prompt, self.n, self.think, self.move_at = None, None, 0, think, 0
        self.refusal = None
        self.pushes, self.moves, self.workers = [], {}, []

    def connect(self):
        self.socket = self.cluster.socket(
            f"/ws/tables/{self.match.key}/?seen={self.n}", self.cookie, legacy=True
        )
        self.workers.append(self.socket.response.headers["X-Worker"])

    def step(self):
        try:
            if not self.socket:
                self.connect()
            self._read()
            if self.prompt and time.monotonic() > self.move_at:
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
            self.refusal = message.get("code", self.refusal)
            if message["type"] == "beat":
                self.socket.send(json.dumps({"type": "beat", "nonce": message["nonce"], "seen": self.n}))
            elif message["type"] == "table":
                soon = time.monotonic() + self.think
                self.move_at = min(soon, self.move_at) if message["prompt"] == self.prompt else soon
                self.pushes.append(message)
                self.prompt, self.n = message["prompt"], message["n"]

    def _move(self):
        self.move_at = time.monotonic() + RESEND_SECONDS
        try:
            self._choose(live(self.match))
        except DatabaseError:
            connection.close()
        if self.moves:
            (prompt, _), move = next(reversed(self.moves.items()))
            self.socket.send(json.dumps({"type": "move", "prompt": prompt, "move": move}))

    def _choose(self, current):
        asked = tables.prompts(current.rules, current.table).get(self.number)
        # In the dance's search, one prompt lasts for all of a seat's coconuts.
        placed = sum(each.seat == self.number for each in getattr(current.table.game, "coconuts", ()))
        if asked and asked.token == self.prompt and (self.prompt, placed) not in self.moves:
            self.moves[self.prompt, placed] = self.choose(current, self.number, self.luck)


def poor_move(current, seat, luck):
    """Never scores, so that the match lasts."""
    move = good_move(current, seat, luck)
    if move["type"] == "guess":
        move["hour"] = luck.choice([hour for hour in current.table.game.hours if hour != move["hour"]])
    return {"type": "done"} if move["type"] == "place" else move


class Table:
    def __init__(self, cluster, game, variant, size, bots=(), choose=good_move, think=0.04):
        """`think` is in seconds. With less, a socket would pass its rate."""
        players = [someone() for _ in range(size)]
        self.match = started(players, game, variant, bots, pace="relaxed")
        self.seats = [Seat(cluster, self.match, n, player, choose, think) for n, player in enumerate(players)]
        for seat in self.seats:
            seat.connect()

    def __repr__(self):
        current = live(self.match)
        seats = [(seat.n, seat.prompt, seat.refusal, len(seat.workers)) for seat in self.seats]
        return f"<{self.match.game} at move {current.move_count}, due at {current.due_at}: {seats}>"

    @property
    def shown(self):
        """The last move that all seats have seen."""
        return min(seat.n for seat in self.seats)

    def has_shown(self, number):
        if self.shown >= number:
            return True
        current = live(self.match)
        return current.due_at is None and self.shown == current.move_count  # a bot has won before that

    def assert_nothing_lost_or_doubled(self):
        stored = list(self.match.moves.all())
        assert [move.number for move in stored] == list(range(1, len(stored) + 1))
        for seat in self.seats:
            # A push is the acknowledgement, so each must tell of stored moves, with none left out.
            shown = 0
            for push in seat.pushes:
                assert shown <= push["n"] <= len(stored)
                told = [{k: v for k, v in event.items() if k not in ADDED} for event in push["events"]]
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
        except AssertionError as error:
            error.add_note("\n".join(map(repr, tables)))
            raise
        finally:
            done.set()
            for each in running:
                each.result()
