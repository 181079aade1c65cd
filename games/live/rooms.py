"""The one way out: who is looking at each match in this process, and what each of them is sent.

All of this runs in the writer's thread, after the commit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from django.db.models import Max
from django.utils.translation import get_language
from pydantic_core import to_json

from games.live import clock, replay_time, store
from games.live.play import SEAT_MOVES
from games.live.store import LiveMatch, Played
from games.models import Match, Move, Seat
from games.rules import table as tables
from games.rules.base import LEFT_ALONE_MS, Event
from games.rules.sharing import UNCOVER
from games.tables import parts_for, spoken, with_words
from games.tables.parts import drawing_in
from games.tables.scene import Company, company_of, prompts_for, scene_for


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
    seats: tuple[int, ...] = ()  # `seat` and the others on its device
    uncovered: tuple[int, int] | None = None  # as in `scene_for`. It lasts no longer than the line.
    replays_until: int = 0  # the server's time at which the page will have shown what it missed
    replays_from: int = 0

    def __post_init__(self) -> None:
        if self.seat is not None and not self.seats:
            self.seats = (self.seat,)


@dataclass(slots=True)
class Room:
    company: Company
    move_count: int
    epoch: int
    viewers: list[Viewer] = field(default_factory=list)


_rooms: dict[int, Room] = {}


def count() -> int:
    return len(_rooms)


def watched() -> list[int]:
    return list(_rooms)


def enter(viewer: Viewer, company: Company | None = None) -> Outbox:
    """Sends the whole table, after the public moves that this seat has missed."""
    clock.keep_heartbeat()
    match = _match_of(viewer)
    company = company or company_of(Match.objects.get(pk=match.id))
    room = _rooms.get(match.id) or Room(company, match.move_count, match.epoch)
    room.company = company
    outbox = _bring_up_to_date(room, match)
    missed = _missed_by(room, match, viewer)
    with drawing_in(viewer.language):
        outbox += _push(room, match, viewer, _told(match, missed, company), whole=True)
    room.viewers.append(viewer)
    _rooms[match.id] = room
    return outbox


def wake(viewer: Viewer) -> None:
    """A hidden page has come into sight, and begins to show the moves that piled up in it."""
    room = _rooms.get(viewer.match_id)
    if room and viewer in room.viewers:
        _missed_by(room, _match_of(viewer), viewer)


def leave(viewer: Viewer) -> None:
    room = _rooms.get(viewer.match_id)
    if room and viewer in room.viewers:
        room.viewers.remove(viewer)
        if not room.viewers:
            del _rooms[viewer.match_id]
    note_seen(viewer)


def note_seen(viewer: Viewer) -> None:
    if viewer.seat is not None and (seen := min(viewer.seen, viewer.sent)):
        Seat.objects.filter(match_id=viewer.match_id, number__in=viewer.seats, seen__lt=seen).update(
            seen=seen
        )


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
    shown = [match_id for match_id in match_ids if match_id in _rooms]
    matches = store.load(shown).values() if shown else ()
    return [message for match in matches for message in _bring_up_to_date(_rooms[match.id], match)]


def sweep() -> Outbox:
    """Finds the rooms that no word has reached."""
    stored = Match.objects.filter(pk__in=watched()).values_list("pk", "move_count", "epoch")
    return refresh([pk for pk, *marks in stored if marks != [_rooms[pk].move_count, _rooms[pk].epoch]])


def _match_of(viewer: Viewer) -> LiveMatch:
    if match := store.load([viewer.match_id]).get(viewer.match_id):
        return match
    raise Match.DoesNotExist  # deleted since the socket was let in, as with its club


def _bring_up_to_date(room: Room, match: LiveMatch, mover: Line | None = None) -> Outbox:
    if (room.move_count, room.epoch) == (match.move_count, match.epoch):
        return []
    return _push_to_all(room, match, _events_between(match.id, room.move_count, match.move_count), mover)


def _missed_by(room: Room, match: LiveMatch, viewer: Viewer) -> list[Event]:
    """The events that the page is about to show. Its seats are owed the time that they take."""
    viewer.seen = _first_unseen(room, match, viewer) - 1
    missed = _events_between(match.id, viewer.seen, match.move_count)
    viewer.replays_from = clock.now_ms()
    viewer.replays_until = replay_time.ends_at(match, missed, viewer.replays_from)
    replay_time.owe(match, viewer.seats, viewer.replays_until)
    return missed


def _first_unseen(room: Room, match: LiveMatch, viewer: Viewer) -> int:
    """A page can claim to have seen more than the server knows of, and never less."""
    if viewer.seat is None or viewer.seen >= match.move_count or tables.is_over(match.rules, match.table):
        return match.move_count + 1
    stored = Seat.objects.get(match_id=match.id, number=viewer.seat).seen
    own_moves = Move.objects.filter(match_id=match.id, seat__in=viewer.seats, made_by=Move.By.PERSON)
    own_moves = own_moves.exclude(move__type__in=SEAT_MOVES)  # these can be made while missed moves play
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
        with drawing_in(language):
            told = _told(match, events, room.company)
            for viewer in room.viewers:
                if viewer.language == language:
                    outbox += _push(room, match, viewer, told, is_answer=viewer.line is mover)
    return outbox


def _told(match: LiveMatch, events: Sequence[Event], company: Company) -> dict[str, list[Any]]:
    """Each event with its exact words, for screen readers, and beside it a few for a child's ears."""
    game = match.rules.key
    return {"events": with_words(game, events, company), "spoken": spoken(game, events, company)}


def _push(
    room: Room,
    match: LiveMatch,
    viewer: Viewer,
    told: dict[str, list[Any]],
    whole: bool = False,
    is_answer: bool = False,
) -> Outbox:
    if viewer.replays_until and not whole:
        _follow_the_replay(match, viewer, told["events"], is_answer)
    if room.company.devices:
        _follow_the_cover(match, viewer, told["events"], is_answer)
    scene = scene_for(match.rules, match.table, room.company, viewer.seat, viewer.seats, viewer.uncovered)
    if not scene.uncovered:
        viewer.uncovered = None
    parts, had = parts_for(scene), viewer.parts
    # The slice makes it a plain string, which is encoded in half the time.
    changed = {name: html[:] for name, html in parts.items() if had.get(name) != html}
    tokens, ends_at, lasts = _asked_of(match, viewer.seats)
    time_at = match.table.ends_at
    # Downtime moves the limits too.
    asked = tokens, ends_at, lasts, time_at, (room.company.limit_ms or time_at) and match.epoch
    if not (changed or told["events"] or is_answer or asked != viewer.asked):
        return []  # such as another seat's draft of a pose
    viewer.parts, viewer.asked, viewer.sent = parts, asked, match.move_count
    message: dict[str, Any] = {
        "type": "table",
        "n": match.move_count,
        "whole": whole,
        "prompt": next(iter(tokens.values()), None),
        "clock": ends_at and {"left": ends_at - clock.now_ms(), "of": lasts},
        **told,
        "parts": changed,
    }
    if scene.shared:
        message |= {
            "seat": scene.seat,
            "prompts": tokens,
            "covered": scene.covered,
            "uncovered": scene.uncovered,
        }
    if room.company.limit_ms:
        message["limit"] = _limit(match, min(room.company.limit_ms, time_at or room.company.limit_ms))
    if time_at is not None:
        message["time"] = _limit(match, time_at)
    return [(viewer.line, to_json(message).decode())]


def _follow_the_replay(match: LiveMatch, viewer: Viewer, events: list[Event], is_answer: bool) -> None:
    """New moves queue up behind the missed ones, until the page is through or its player has moved."""
    has_moved = is_answer and not any(event["type"] in (*SEAT_MOVES, "stand-in") for event in events)
    if has_moved or not viewer.replays_from <= clock.now_ms() < viewer.replays_until:  # or it was set back
        viewer.replays_until = 0
    else:
        viewer.replays_until = replay_time.ends_at(match, events, viewer.replays_until)
        replay_time.owe(match, viewer.seats, viewer.replays_until)


def _follow_the_cover(match: LiveMatch, viewer: Viewer, events: list[Event], is_answer: bool) -> None:
    """A secret goes to the one page on which the cover was tapped, and so to no reload or second tab."""
    for event in events:
        if event["type"] == UNCOVER and event["seat"] in viewer.seats:
            prompt = tables.prompts(match.rules, match.table).get(event["seat"])
            is_own_tap = is_answer and event.get("n", match.move_count) == match.move_count
            viewer.uncovered = (event["seat"], prompt.serial) if prompt and is_own_tap else None


def _limit(match: LiveMatch, limit_ms: int) -> dict[str, int]:
    """What is left of a limit in minutes. Like every clock, it stands still in a break."""
    return {"left": limit_ms - match.played_ms, "of": limit_ms, "running": not match.table.stop}


def _asked_of(match: LiveMatch, seats: tuple[int, ...]) -> tuple[dict[int, str], int | None, int]:
    """The seats' tokens, and the end and length of their clock, or of the one that the table waits for."""
    own = prompts_for(match.rules, match.table, seats)
    prompts = own or tables.prompts(match.rules, match.table)
    shown = max(prompts.values(), key=lambda prompt: prompt.deadline, default=None)
    tokens = {seat: prompt.token for seat, prompt in own.items()}
    if shown is None or (match.table.untimed and shown.deadline - shown.opens_at >= LEFT_ALONE_MS):
        return tokens, None, 0
    return tokens, match.epoch + match.table.stood_still_ms + shown.deadline, shown.deadline - shown.opens_at
