"""The one way in. People, bots, time-outs and organisers all move through `play_all`."""

import random
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.db import transaction

from games import results
from games.bots.minds import next_due, think
from games.live import clock, hub, store
from games.live.store import LiveMatch, Played
from games.models import Match
from games.models import Move as MoveRow
from games.rules import table as tables
from games.rules.base import IllegalMove, Move
from games.rules.catching_up import CATCH_UP
from games.rules.chance import Chance
from games.rules.ending_on_time import ENDS_IN

SEAT_MOVES = ("leave", "return", "pause", "resume")
LOCKED = "locked"

luck: random.Random = random.SystemRandom()


@dataclass(frozen=True, slots=True)
class Attempt:
    match_id: int
    seat: int | None = None  # None: an organiser
    move: Move | None = None  # None: whatever is due, be it a bot's move or a time-out
    token: str | None = None  # of the prompt that a move of the game answers
    # Only for wording a refusal.
    language: str = ""
    game: str = ""
    device: tuple[int, ...] = ()  # all the seats that the sender plays
    catch_up_ms: int = 0  # in place of a move: the server gives the seat this much more time for that prompt
    made_at: float = field(default_factory=time.monotonic, compare=False)


def play(match_id: int, seat: int | None, move: Move | None, token: str | None = None) -> Played:
    """One move from outside the sockets, as from a view. Raises `IllegalMove` if it is refused."""
    [answer] = play_all([Attempt(match_id, seat, move, token)])
    if isinstance(answer, IllegalMove):
        raise answer
    hub.announce(f"match.{match_id}")
    return answer


def play_all(attempts: Sequence[Attempt], skip_locked: bool = False) -> list[Played | IllegalMove]:
    """Plays the attempts in order, with one commit for them all. A refused one changes nothing.

    With `skip_locked`, a match whose row someone else holds is not waited for, and its attempts get `LOCKED`.
    """
    match_ids, is_second_try = {attempt.match_id for attempt in attempts}, False
    while True:
        clock.keep_heartbeat(at_once=is_second_try)
        with transaction.atomic():
            matches = store.load(match_ids, lock=True, skip_locked=skip_locked)
            now = clock.now_ms()
            # The wait for the lock may have been long, the clock set, or a match locked through a downtime.
            # The heartbeat must see that first.
            if (is_second_try or clock.is_in_step(now)) and clock.behind.isdisjoint(matches):
                missing = match_ids - matches.keys()
                locked = store.load(missing).keys() if missing and skip_locked else ()
                return _play_and_save(attempts, matches, locked, now)
        is_second_try = True


def _play_and_save(
    attempts: Sequence[Attempt], matches: dict[int, LiveMatch], locked: Container[int], now: int
) -> list[Played | IllegalMove]:
    answers: list[Played | IllegalMove] = []
    moves: list[Played] = []
    for attempt in attempts:
        try:
            played = _play_one(matches.get(attempt.match_id), attempt, now)
        except IllegalMove as refusal:
            answers.append(IllegalMove(LOCKED) if attempt.match_id in locked else refusal)
        else:
            moves.append(played)
            if _ends_the_wait(played.match, attempt):
                moves.append(played := _play_one(played.match, attempt, now))
            matches[attempt.match_id] = played.match
            answers.append(played)
    store.save(moves)
    for played in moves:
        _finish_if_over(played.match, now)
    return answers


def _play_one(match: LiveMatch | None, attempt: Attempt, now: int) -> Played:
    if match is None:
        raise IllegalMove("not-started")
    rules, table, seat = match.rules, match.table, attempt.seat
    at, epoch = max(match.last_move_at, now - match.epoch), match.epoch
    if epoch + at - now > clock.LONGEST_GAP_MS:  # the clock was set back while this match had no deadline
        epoch = now - at
    made_by: str
    if attempt.catch_up_ms and seat is not None:
        _check_token(match, seat, attempt.token)
        move: Move = {"type": CATCH_UP, "seat": seat, "ms": attempt.catch_up_ms}
        seat, made_by = None, MoveRow.By.CLOCK
    elif attempt.move is None:
        # Checked again under the lock: another worker may have got here first.
        due = next_due(rules, table, match.minds)
        if due is None or match.due_at is None or match.due_at > now:
            raise IllegalMove("already-done")
        seat, move = due.seat, due.move
        made_by = MoveRow.By.CLOCK if seat is None else table.holders[seat]
        if due.at > at:  # WAIT_SCALE has shortened the wait
            at, epoch = due.at, now - due.at
    elif seat is None:
        move, made_by = {"type": attempt.move["type"]}, MoveRow.By.ORGANISER
        if move["type"] == ENDS_IN:
            move["ms"] = attempt.move["ms"]
    elif _ends_the_wait(match, attempt):
        seat, move, made_by = None, tables.CLOCK, MoveRow.By.CLOCK
    else:
        if attempt.move.get("type") in ("pause", "resume"):
            seat = _speaker_for(table, attempt.device, seat)
        move, made_by = _persons_move(match, seat, attempt.move, attempt.token), MoveRow.By.PERSON

    chance = Chance(luck)
    step = tables.apply(rules, table, seat, move, chance, at)
    minds = think(rules, step.state, match.minds, seat, step.events, at, luck)
    due_at = store.due_time(rules, step.state, minds, at, epoch)
    after = LiveMatch(match.id, rules, step.state, minds, match.move_count + 1, at, epoch, due_at)
    return Played(after, seat, made_by, move, chance.draws, step.events)


def _ends_the_wait(match: LiveMatch, attempt: Attempt) -> bool:
    """Whoever leaves bots alone is not waited for. What the clock would do in ten minutes is stored now."""
    table, is_leaving = match.table, attempt.move is not None and attempt.move.get("type") == "leave"
    if not is_leaving or table.stop != "deserted":
        return False
    others = {
        holder for seat, holder in enumerate(table.holders) if seat not in (attempt.seat, *attempt.device)
    }
    return others == {"bot"} and not tables.is_over(match.rules, table)


def _speaker_for(table: tables.Table[Any], device: tuple[int, ...], seat: int) -> int:
    """A break is the whole device's, so a seat that a bot holds does not keep the others from taking one."""
    playing = [each for each in device if table.holders[each] == "person"]
    return table.paused_by if table.paused_by in playing else next(iter(playing), seat)


def _persons_move(match: LiveMatch, seat: int, raw: Move, token: str | None) -> Move:
    if raw.get("type") in SEAT_MOVES:
        return {"type": raw["type"]}
    move = match.rules.read_move(raw)
    if tables.is_over(match.rules, match.table):
        raise IllegalMove("match-over")
    if match.table.holders[seat] != "person":
        raise IllegalMove("stand-in")
    if match.table.stop:
        raise IllegalMove("table-stopped")
    _check_token(match, seat, token)
    return move


def _check_token(match: LiveMatch, seat: int, token: str | None) -> None:
    prompt = tables.prompts(match.rules, match.table).get(seat)
    if prompt is None:
        raise IllegalMove("not-your-turn")
    if prompt.token != token:
        raise IllegalMove("stale")


def _finish_if_over(live: LiveMatch, now: int) -> None:
    outcome = tables.outcome(live.rules, live.table)
    if outcome:
        Match.objects.filter(pk=live.id).update(status=Match.Status.FINISHED)
        match = Match.objects.select_related("club").get(pk=live.id)
        ended_at = datetime.fromtimestamp(now / 1000, UTC)
        results.record_match(match, outcome, live.rules.length(live.table.game), ended_at)
        hub.announce(*match.topics)
