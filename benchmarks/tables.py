"""A table of four sockets with one move in flight, for each of the three servers."""

import asyncio
import json
import random
from functools import partial
from typing import Any

from benchmarks.wire import Socket, request
from games.rules.dance.deck import CARDS

SEATS = range(4)
MOVES_IN_A_ROUND = 20  # of Monkeys' Dance
OVERTAKEN = ("stale", "not-your-turn")  # by a time-out, whose push then ends the wait


class Table:
    matches_finished = moves_made = head_start = 0

    def __init__(self, port: int, number: int) -> None:
        self.port, self.number = port, number
        self.sockets: list[Socket] = []
        self.counts = [-1] * 4  # how far each seat has been updated; -1 before its first push
        self._changed = asyncio.Event()
        self._failure = ""

    def address(self, seat: int) -> tuple[str, str]:
        """The path, and the cookie."""
        raise NotImplementedError

    def read(self, seat: int, socket: Socket, text: bytes) -> None:
        raise NotImplementedError

    def send_move(self) -> None:
        raise NotImplementedError

    async def get_ready(self) -> None:
        """Whatever must happen between two moves. It is not part of a move's time."""

    async def connect(self) -> None:
        self.close()
        self.counts = [-1] * 4
        for seat in SEATS:
            handlers = partial(self.read, seat), partial(self.fail, "a socket was closed")
            self.sockets.append(await Socket.open(self.port, *self.address(seat), *handlers))
            await self.until(lambda seat=seat: self.counts[seat] >= 0)

    async def move(self) -> None:
        """Returns when all four seats have the move."""
        before = max(self.counts)
        self.send_move()
        await self.until(lambda: min(self.counts) > before)
        self.moves_made += 1

    async def play_to(self, moves: int) -> None:
        while self.moves_made < moves:
            await self.get_ready()
            await self.move()

    async def until(self, condition: Any) -> None:
        while not (self._failure or condition()):
            self._changed.clear()
            await self._changed.wait()
        if self._failure:
            raise RuntimeError(f"table {self.number}: {self._failure}")

    def updated(self, seat: int, count: int) -> None:
        self.counts[seat] = count
        self._changed.set()

    def fail(self, why: str) -> None:
        self._failure = why
        self._changed.set()

    def close(self) -> None:
        while self.sockets:
            self.sockets.pop().close()


class ChannelsTable(Table):
    def address(self, seat: int) -> tuple[str, str]:
        return f"/t{self.number}", ""

    def read(self, seat: int, socket: Socket, text: bytes) -> None:
        self.updated(seat, self.counts[seat] + 1)

    def send_move(self) -> None:
        self.sockets[self.counts[0] % 4].send("move")


class PeerTable(Table):
    """Speaks just enough Socket.IO."""

    def address(self, seat: int) -> tuple[str, str]:
        return "/socket.io/?EIO=4&transport=websocket", ""

    def read(self, seat: int, socket: Socket, text: bytes) -> None:
        if text.startswith((b'42/peek,["update"', b'42/peek,["sync"')):
            self.updated(seat, self.counts[seat] + 1)
        elif text.startswith(b"40"):
            socket.send("42/peek," + json.dumps(["sync", f"t{self.number}", str(seat), None, 4]))
        elif text.startswith(b"0"):
            socket.send("40/peek,")
        elif text == b"2":
            socket.send("3")

    def send_move(self) -> None:
        count = self.counts[0]
        seat = str(count % 4)
        action = {"type": "MAKE_MOVE", "payload": {"type": "look", "args": [count % 6], "playerID": seat}}
        self.sockets[count % 4].send(
            "42/peek," + json.dumps(["update", action, count, f"t{self.number}", seat])
        )


class SiteTable(Table):
    """Four signed-in players, who go by their pushes alone, and ask for a rematch at the end."""

    def __init__(
        self,
        port: int,
        number: int,
        key: str,
        cookies: list[str],
        skill: float = 0.05,
        languages: tuple[str, ...] = ("de",),
    ) -> None:
        super().__init__(port, number)
        self.key, self.cookies, self.skill = key, cookies, skill
        self.languages = languages  # the seats take them in turn
        self.luck = random.Random(number)
        # Or all tables would bend at once and search at once, and a short run would meet only one of these.
        self.head_start = self.luck.randrange(MOVES_IN_A_ROUND)
        self._new_match()

    def _new_match(self) -> None:
        self.prompts: list[str | None] = [None] * 4
        self.over, self.followed = False, 0
        self.hours, self.cards = [2, 4, 6, 8, 10, 12], list(range(25))
        self.bent: dict[int, int] = {}
        self.covered: set[tuple[int, int]] = set()

    def address(self, seat: int) -> tuple[str, str]:
        language = self.languages[seat % len(self.languages)]
        return f"/ws/tables/{self.key}/", f"{self.cookies[seat]}; django_language={language}"

    def read(self, seat: int, socket: Socket, text: bytes) -> None:
        message = json.loads(text)
        if message["type"] == "table":
            self.prompts[seat] = message["prompt"]
            self.over |= "ending" in message["parts"] and not message["whole"]
            for event in message["events"] if seat == 0 else ():
                if event.get("n", message["n"]) > self.followed:  # a new socket is told some again
                    self._follow(event)
            self.followed = message["n"] if seat == 0 else self.followed
            self.updated(seat, message["n"])
        elif message["type"] == "beat":
            socket.send(json.dumps({"type": "beat", "nonce": message["nonce"], "seen": self.counts[seat]}))
        elif message["type"] == "refused" and message["code"] not in OVERTAKEN:
            self.fail(message["code"])

    def _follow(self, event: dict[str, Any]) -> None:
        if event["type"] == "turn":
            self.hours = [(hour + 3) % 12 or 12 for hour in self.hours]
        elif event["type"] == "score":
            self.cards = [card for card in self.cards if not any(card in won for won in event["won"])]
            self.bent, self.covered = {}, set()

    async def get_ready(self) -> None:
        await self.until(lambda: len(set(self.counts)) == 1 and (self.over or any(self.prompts)))
        if self.over:
            self.matches_finished += 1
            for cookie in self.cookies:
                address = await request(self.port, f"/tables/{self.key}/rematch/", cookie, {})
            self.key = address.split("/")[2]
            self._new_match()
            await self.connect()

    def send_move(self) -> None:
        # An open coconut goes first, since its clock is the shortest.
        prompt, seat = min((prompt, seat) for seat, prompt in enumerate(self.prompts) if prompt)
        move = self._choose(seat, prompt.rpartition("-")[0])
        self.sockets[seat].send(json.dumps({"type": "move", "prompt": prompt, "move": move}))

    def _choose(self, seat: int, asked: str) -> dict[str, Any]:
        a, b = self.luck.sample(self.hours, 2)
        if asked == "bend":
            self.bent[seat] = self.luck.choice(
                [card for card in self.cards if card not in self.bent.values()]
            )
            return {
                "type": "ready",
                "pose": [angle + self.luck.randint(-9, 9) for angle in CARDS[self.bent[seat]]],
            }
        if asked == "search":
            free = [
                card for card in self.cards if (seat, card) not in self.covered and card != self.bent[seat]
            ]
            right = [card for card in free if card in self.bent.values()]
            wrong = [card for card in free if card not in right]
            card = self.luck.choice(right if right and self.luck.random() < self.skill else wrong)
            self.covered.add((seat, card))
            return {"type": "place", "card": card}
        if asked in ("guess", "joker"):
            # Nobody wins with one colour.
            return {"type": "guess", "hour": a, "colour": self.luck.randrange(6) if self.skill else 0}
        return {"type": {"score": "next"}.get(asked, asked), "hour": a, "a": a, "b": b}
