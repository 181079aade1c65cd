"""The one way out: who is looking at each match in this process, and what each of them is sent.

All of this runs in the writer's thread, after the commit.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from django.db.models import Max
from django.utils.translation import get_language, override

from games.live import clock, store
from games.live.store import LiveMatch, Played
from games.models import Match, Move, Seat
from games.rules import table as tables
from games.rules.base import Event
from games.tables import parts_for, with_words
from games.tables.scene import Company, company_of, scene_for


class Line(Protocol):
    def say(self, text: str) -> None: ...


Outbox = list[tuple[Line, str]]


@dataclass(eq=False, slots=True)
class Viewer:
    line: Line
    match_id: int
    seat: int | None
    seen: int  # the last move that the page says it has shown
    sent: int = 0
    parts: dict[str, str] = field(default_factory=dict)
    asked: tuple[Any, ...] = ()
    language: str | None = field(default_factory=get_language)


@dataclass(slots=True)
class Room:
    company: Company
    move_count: int
    epoch: int
    viewers: list[Viewer] = field(default_factory=list)


_rooms: dict[int, Room] = {}


def count() -> int:
    return len(_rooms)


def enter(viewer: Viewer) -> Outbox:
    """Sends the whole table, after the public moves that this seat has missed."""
    clock.keep_heartbeat()
    match = store.load([viewer.match_id])[viewer.match_id]
    company = company_of(Match.objects.get(pk=match.id))
    room = _rooms.get(match.id) or Room(company, match.move_count, match.epoch)
    room.company = company
    outbox = _bring_up_to_date(room, match)
    viewer.seen = _first_unseen(room, match, viewer) - 1
    missed = _events_between(match.id, viewer.seen, match.move_count)
    with override(viewer.language):
        outbox += _push(room, match, viewer, with_words(match.rules.key, missed, company), whole=True)
    room.viewers.append(viewer)
    _rooms[match.id] = room
    return outbox


def leave(viewer: Viewer) -> None:
    room = _rooms.get(viewer.match_id)
    if room and viewer in room.viewers:
        room.viewers.remove(viewer)
        if not room.viewers:
            del _rooms[viewer.match_id]
    note_seen(viewer)


def note_seen(viewer: Viewer) -> None:
    if viewer.seat is not None:
        seen = min(viewer.seen, viewer.sent)
        Seat.objects.filter(match_id=viewer.match_id, number=viewer.seat, seen__lt=seen).update(seen=seen)


def show(played: Played, mover: Line | None) -> Outbox:
    """Pushes a move that this process has just committed."""
    room, match = _rooms.get(played.match.id), played.match
    if room is None:
        return []
    if room.move_count != match.move_count - 1:
        return _bring_up_to_date(room, match, mover)
    return _push_to_all(room, match, played.events, mover)


def refresh(match_ids: Sequence[int]) -> Outbox:
    """Pushes the moves that were committed elsewhere: in a view, a command or another worker."""
    watched = [match_id for match_id in match_ids if match_id in _rooms]
    matches = store.load(watched).values() if watched else ()
    return [message for match in matches for message in _bring_up_to_date(_rooms[match.id], match)]


def sweep() -> Outbox:
    """Finds the rooms that no word has reached."""
    stored = Match.objects.filter(pk__in=list(_rooms)).values_list("pk", "move_count", "epoch")
    return refresh([pk for pk, *marks in stored if marks != [_rooms[pk].move_count, _rooms[pk].epoch]])


def _bring_up_to_date(room: Room, match: LiveMatch, mover: Line | None = None) -> Outbox:
    if (room.move_count, room.epoch) == (match.move_count, match.epoch):
        return []
    return _push_to_all(room, match, _events_between(match.id, room.move_count, match.move_count), mover)


def _first_unseen(room: Room, match: LiveMatch, viewer: Viewer) -> int:
    """A page can claim to have seen more than the server knows of, and never less."""
    if viewer.seat is None or tables.is_over(match.rules, match.table):
        return match.move_count + 1
    stored = Seat.objects.get(match_id=match.id, number=viewer.seat).seen
    own_moves = Move.objects.filter(match_id=match.id, seat=viewer.seat, made_by=Move.By.PERSON)
    last_own = own_moves.aggregate(last=Max("number", default=0))["last"]
    other_tabs = [min(other.seen, other.sent) for other in room.viewers if other.seat == viewer.seat]
    # The seat's own last move may not have come back to it yet, but all before that move had.
    seen: int = max(viewer.seen, stored, last_own - 1, *other_tabs)
    return min(seen, match.move_count) + 1


def _events_between(match_id: int, after: int, up_to: int) -> list[Event]:
    if after >= up_to:
        return []
    moves = Move.objects.filter(match_id=match_id, number__gt=after, number__lte=up_to)
    # Numbered, so that a page which is reloaded halfway through them goes on where it was.
    return [{**event, "n": n} for n, events in moves.values_list("number", "events") for event in events]


def _push_to_all(room: Room, match: LiveMatch, events: Sequence[Event], mover: Line | None = None) -> Outbox:
    room.move_count, room.epoch = match.move_count, match.epoch
    outbox: Outbox = []
    for language in dict.fromkeys(viewer.language for viewer in room.viewers):
        with override(language):
            told = with_words(match.rules.key, events, room.company)
            for viewer in room.viewers:
                if viewer.language == language:
                    outbox += _push(room, match, viewer, told, is_answer=viewer.line is mover)
    return outbox


def _push(
    room: Room,
    match: LiveMatch,
    viewer: Viewer,
    events: list[Event],
    whole: bool = False,
    is_answer: bool = False,
) -> Outbox:
    parts = parts_for(scene_for(match.rules, match.table, room.company, viewer.seat))
    changed = {name: html for name, html in parts.items() if viewer.parts.get(name) != html}
    token, ends_at, lasts = asked = _asked_of(match, viewer.seat)
    if not (changed or events or is_answer or asked != viewer.asked):
        return []  # such as another seat's draft of a pose
    viewer.parts, viewer.asked, viewer.sent = parts, asked, match.move_count
    message = {
        "type": "table",
        "n": match.move_count,
        "whole": whole,
        "prompt": token,
        "clock": ends_at and {"left": ends_at - clock.now_ms(), "of": lasts},
        "events": events,
        "parts": changed,
    }
    return [(viewer.line, json.dumps(message))]


def _asked_of(match: LiveMatch, seat: int | None) -> tuple[str | None, int | None, int]:
    """The seat's token, and the end and length of its clock or else of the one that the table waits for."""
    prompts = tables.prompts(match.rules, match.table)
    own = prompts.get(seat) if seat is not None and match.table.holders[seat] == "person" else None
    shown = own or max(prompts.values(), key=lambda prompt: prompt.deadline, default=None)
    if shown is None:
        return None, None, 0
    ends_at = match.epoch + match.table.stood_still_ms + shown.deadline
    return own.token if own else None, ends_at, shown.deadline - shown.opens_at
