"""The one way in. People, bots, time-outs and organisers all move through `play_all`."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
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


def play(match_id: int, seat: int | None, move: Move | None, token: str | None = None) -> Played:
    """One move from outside the sockets, as from a view. Raises `IllegalMove` if it is refused."""
    [answer] = play_all([Attempt(match_id, seat, move, token)])
    if isinstance(answer, IllegalMove):
        raise answer
    hub.announce(f"match.{match_id}")
    return answer


def play_all(attempts: Sequence[Attempt]) -> list[Played | IllegalMove]:
    """Plays the attempts in order, with one commit for them all. A refused one changes nothing."""
    clock.keep_heartbeat()
    answers: list[Played | IllegalMove] = []
    moves: list[Played] = []
    with transaction.atomic():
        matches = store.load({attempt.match_id for attempt in attempts}, lock=True)
        now = clock.now_ms()
        for attempt in attempts:
            try:
                played = _play_one(matches.get(attempt.match_id), attempt, now)
            except IllegalMove as refusal:
                answers.append(refusal)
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
