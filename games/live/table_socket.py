"""The socket of a player or a watcher at a table."""

import json
import secrets
import time
from functools import partial
from typing import Any

from accounts.models import Player
from games import access
from games.live import hub, rooms
from games.live.play import Attempt
from games.live.sockets import BEAT_SECONDS, Socket
from games.live.writer import writer
from games.tables.scene import REACTIONS

SECONDS_BETWEEN_REACTIONS = 2
ABSENT_AFTER_SECONDS = 2 * BEAT_SECONDS + 1


class TableSocket(Socket):
    def admit(self, player: Player | None) -> bool:
        [(field, given)] = self.scope["url_route"]["kwargs"].items()
        match = access.table_at(field, given)
        if match is None or not match.state or not access.may_watch(match, player):
            return False
        # A seat is its own grant, under any key that the table has had. A watcher has only the link.
        seat = access.seat_of(match, player) if field == "key" else None
        if seat is None:
            if field == "key" or given != match.watch_key:
                return False
            self.watch_key = given
        claimed = self.asked("seen")
        seen = int(claimed) if claimed.isdecimal() and len(claimed) < 10 else 0
        self.viewer = rooms.Viewer(self, match.pk, seat, seen, language=self.language)
        self.game = match.game
        self.may_pause = seat is not None and access.may_pause(match, player)
        self.topic = f"match.{match.pk}"
        return True

    def opened(self) -> None:
        self._id = secrets.token_hex(6)
        self._present: dict[str, tuple[int, float]] = {}  # socket -> its seat, and when it was last heard of
        self._told_present: list[int] = []
        self._reacted_at = 0.0
        writer.do(partial(rooms.enter, self.viewer), on_failure=self.end)
        hub.listen(self.topic, self._on_word)
        hub.publish(self.topic, {"type": "who-is-here"})

    def closed(self) -> None:
        hub.stop_listening(self.topic, self._on_word)
        hub.publish(self.topic, {"type": "gone", "socket": self._id})
        writer.do(partial(rooms.leave, self.viewer))

    def heard(self, message: dict[str, Any]) -> None:
        kind, seat, move = message["type"], self.viewer.seat, message.get("move")
        if kind == "seen":
            self._note_seen(message)
            writer.do(partial(rooms.note_seen, self.viewer))
        elif seat is None:
            self.refuse("no-seat")
        elif kind == "react" and message.get("reaction") in tuple(REACTIONS):
            self._react(message["reaction"])
        elif kind != "move" or not isinstance(move, dict):
            self.refuse("malformed")
        elif move.get("type") == "pause" and not self.may_pause:
            self.refuse("not-host")
        else:
            token = message.get("prompt")
            writer.submit(Attempt(self.viewer.match_id, seat, move, token, self.language, self.game), self)

    def beating(self) -> dict[str, Any]:
        self._told_present = self._present_seats()
        return {"here": self._told_present}

    def answered(self, message: dict[str, Any]) -> None:
        self._note_seen(message)
        self._say_here()

    def _note_seen(self, message: dict[str, Any]) -> None:
        if type(message.get("seen")) is int:
            self.viewer.seen = max(self.viewer.seen, min(message["seen"], self.viewer.sent))

    def _react(self, reaction: str) -> None:
        if time.monotonic() - self._reacted_at < SECONDS_BETWEEN_REACTIONS:
            self.refuse("too-fast")
        else:
            hub.publish(self.topic, {"type": "reaction", "seat": self.viewer.seat, "reaction": reaction})

    def _say_here(self) -> None:
        if self.viewer.seat is not None:
            hub.publish(self.topic, {"type": "here", "socket": self._id, "seat": self.viewer.seat})

    def _on_word(self, word: hub.Word) -> None:
        kind = word["type"]
        if kind == "changed":
            writer.refresh(self.viewer.match_id)
        elif kind == "reaction":
            if word["seat"] == self.viewer.seat:  # from any of the seat's tabs
                self._reacted_at = time.monotonic()
            self.say(json.dumps(word))
        elif kind == "who-is-here":
            self._say_here()
        else:
            if kind == "here":
                self._present[word["socket"]] = word["seat"], time.monotonic()
            else:
                self._present.pop(word["socket"], None)
            if self._present_seats() != self._told_present:
                self.say(json.dumps({"type": "here", **self.beating()}))

    def _present_seats(self) -> list[int]:
        lately = time.monotonic() - ABSENT_AFTER_SECONDS
        return sorted({seat for seat, heard_at in self._present.values() if heard_at > lately})
