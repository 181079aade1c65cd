"""The socket of a player or a watcher at a table."""

import json
import secrets
import time
from functools import partial
from typing import Any

from accounts.models import Player
from games import access
from games.live import hub, presence, rooms, store
from games.live.play import Attempt
from games.live.sockets import BEAT_SECONDS, Socket
from games.live.writer import writer
from games.tables.scene import REACTIONS, company_of

SECONDS_BETWEEN_REACTIONS = 2
ABSENT_AFTER_SECONDS = 2 * BEAT_SECONDS + 1


class TableSocket(Socket):
    def admit(self, player: Player | None) -> bool:
        [(field, given)] = self.scope["url_route"]["kwargs"].items()
        match = store.match_by(field, given) or access.table_at(field, given)
        if match is None or not match.state:
            return False
        if not access.may_watch(match, access.player_at(match, player, self.device)):
            return False
        # A seat is its own grant, under any key that the table has had. A watcher has only the link.
        everyone = store.seats_with_players(match.pk)
        seats = access.seats_of(match, player, self.device, everyone) if field == "key" else ()
        seat = next(iter(seats), None)
        if seat is None:
            if field == "key" or given != match.watch_key:
                return False
            self.watch_key = given
        claimed = self.asked("seen")
        seen = int(claimed) if claimed.isdecimal() and len(claimed) < 10 else 0
        self.viewer = rooms.Viewer(self, match.pk, seat, seen, language=self.language, seats=seats)
        self._company = company_of(match, seats=everyone)
        self.game = match.game
        self._fixture = match if match.is_fixture and seats else None
        own = (each for each in everyone if each.number in seats)
        self.host_seat = next((each.number for each in own if access.may_pause(match, each.player)), None)
        self.topic = f"match.{match.pk}"
        return True

    def opened(self) -> None:
        self._id = secrets.token_hex(6)
        self._present: dict[
            str, tuple[list[int], float]
        ] = {}  # socket -> its seats, and when it was last heard
        self._told_present: list[int] = []
        self._reacted_at = self._noted_at = 0.0
        writer.do(self._enter, on_failure=self.end)
        hub.listen(self.topic, self._on_word)
        hub.publish(self.topic, {"type": "who-is-here"})

    def _enter(self) -> rooms.Outbox:
        return rooms.enter(self.viewer, self._company) if self.is_open else []

    def closed(self) -> None:
        hub.stop_listening(self.topic, self._on_word)
        hub.publish(self.topic, {"type": "gone", "socket": self._id})
        writer.do(partial(rooms.leave, self.viewer))
        self._note_presence(False)

    def heard(self, message: dict[str, Any]) -> None:
        kind, move = message["type"], message.get("move")
        seat = message.get("seat", self.viewer.seat)  # a shared device says which of its seats moves
        if kind == "seen":
            self._note_seen(message)
            writer.do(partial(rooms.note_seen, self.viewer))
            if message.get("behind") is True and self.viewer.seats:
                writer.do(partial(rooms.wake, self.viewer))
        elif type(seat) is not int or seat not in self.viewer.seats:
            self.refuse("no-seat")
        elif kind == "react" and message.get("reaction") in tuple(REACTIONS):
            self._react(seat, message["reaction"])
        elif kind != "move" or not isinstance(move, dict):
            self.refuse("malformed")
        elif move.get("type") == "pause" and self.host_seat is None:
            self.refuse("not-host")
        else:
            self._submit(seat, move, message.get("prompt"))

    def _submit(self, seat: int, move: dict[str, Any], token: Any) -> None:
        seats = self.viewer.seats
        # A device leaves with all its seats, unless one goes alone.
        # Only one is answered, since a bot may hold some of them already.
        for each in seats if move.get("type") == "leave" and not move.get("alone") else [seat]:
            attempt = Attempt(self.viewer.match_id, each, move, token, self.language, self.game, seats)
            writer.submit(attempt, self if each == seat else None)

    def beating(self) -> dict[str, Any]:
        self._told_present = self._present_seats()
        return {"here": self._told_present}

    def answered(self, message: dict[str, Any]) -> None:
        self._note_seen(message)
        self._say_here()

    def _note_seen(self, message: dict[str, Any]) -> None:
        if type(message.get("seen")) is int:
            self.viewer.seen = max(self.viewer.seen, min(message["seen"], self.viewer.sent))

    def _react(self, seat: int, reaction: str) -> None:
        if time.monotonic() - self._reacted_at < SECONDS_BETWEEN_REACTIONS:
            self.refuse("too-fast")
        else:
            hub.publish(self.topic, {"type": "reaction", "seat": seat, "reaction": reaction})

    def _say_here(self) -> None:
        if self.viewer.seat is not None:
            hub.publish(self.topic, {"type": "here", "socket": self._id, "seats": list(self.viewer.seats)})
        if time.monotonic() - self._noted_at >= presence.NOTED_EVERY_SECONDS:
            self._note_presence(True)

    def _note_presence(self, here: bool) -> None:
        if self._fixture:
            self._noted_at = time.monotonic()
            writer.do(partial(presence.note, self._fixture, self.viewer.seats, here))

    def _on_word(self, word: hub.Word) -> None:
        kind = word["type"]
        if kind == "changed":
            writer.refresh(self.viewer.match_id)
        elif kind == "reaction":
            if word["seat"] in self.viewer.seats:  # from any of the seat's tabs
                self._reacted_at = time.monotonic()
            self.say(json.dumps(word))
        elif kind == "who-is-here":
            self._say_here()
        else:
            if kind == "here":
                self._present[word["socket"]] = word["seats"], time.monotonic()
            else:
                self._present.pop(word["socket"], None)
                self._noted_at = 0.0  # it may have been another tab of these seats
            if self._present_seats() != self._told_present:
                self.say(json.dumps({"type": "here", **self.beating()}))

    def _present_seats(self) -> list[int]:
        lately = time.monotonic() - ABSENT_AFTER_SECONDS
        return sorted(
            {seat for seats, heard_at in self._present.values() if heard_at > lately for seat in seats}
        )
