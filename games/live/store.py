"""Reads and writes a match in play. This is every move's and socket's path, so it speaks SQL."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection
from pydantic import TypeAdapter

from accounts.models import Player
from games.bots.minds import Minds, next_due
from games.live import clock
from games.models import Match, Seat
from games.rules import rules_for
from games.rules import table as tables
from games.rules.base import Event, Move, Rules
from games.rules.table import Table


@dataclass(frozen=True, slots=True)
class LiveMatch:
    id: int
    rules: Rules[Any]
    table: Table[Any]
    minds: Minds
    move_count: int
    last_move_at: int
    epoch: int
    due_at: int | None

    @property
    def played_ms(self) -> int:
        """The game's own time, which stands still in a break."""
        table = self.table
        return (table.stopped_at if table.stop else clock.now_ms() - self.epoch) - table.stood_still_ms


@dataclass(frozen=True, slots=True)
class Played:
    """A move, and the match after it."""

    match: LiveMatch
    seat: int | None
    made_by: str
    move: Move
    chance: list[int]
    events: Sequence[Event]


_minds_json: TypeAdapter[Minds] = TypeAdapter(Minds)


@cache
def _table_json(state_type: Any) -> TypeAdapter[Table[Any]]:
    return TypeAdapter(Table[state_type])


def dump_table(rules: Rules[Any], table: Table[Any]) -> str:
    return _table_json(rules.state_type).dump_json(table).decode()  # type: ignore[arg-type]


def dump_minds(minds: Minds) -> str:
    return _minds_json.dump_json(minds).decode()


def due_time(rules: Rules[Any], table: Table[Any], minds: Minds, last_move_at: int, epoch: int) -> int | None:
    """When the clock loop must wake this match."""
    due = next_due(rules, table, minds)
    if due is None:
        return None
    if table.stop or any(table.holders[seat] == "person" for seat in tables.prompts(rules, table)):
        return epoch + due.at
    return epoch + last_move_at + round((due.at - last_move_at) * settings.WAIT_SCALE)


def load(match_ids: Collection[int], lock: bool = False, skip_locked: bool = False) -> dict[int, LiveMatch]:
    """Those of the matches that have begun. Locks go in order of id, so two workers cannot deadlock."""
    locking = ""
    if lock and connection.features.has_select_for_update:
        locking = "FOR UPDATE SKIP LOCKED" if skip_locked else "FOR UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, game, rules_version, state, minds, move_count, last_move_at, epoch, due_at "
            f"FROM games_match WHERE id IN ({', '.join(['%s'] * len(match_ids))}) AND state <> '' "
            f"ORDER BY id {locking}",
            list(match_ids),
        )
        rows = cursor.fetchall()
    matches = {}
    for match_id, game, version, state, minds, *numbers in rows:
        rules = rules_for(game, version)
        table = _table_json(rules.state_type).validate_json(state)  # type: ignore[arg-type]
        matches[match_id] = LiveMatch(match_id, rules, table, _minds_json.validate_json(minds), *numbers)
    return matches


def match_by(field: str, key: str) -> Match | None:
    """By its present "key" or "watch_key"."""
    column = connection.ops.quote_name(field)
    return next(iter(Match.objects.raw(f"SELECT * FROM games_match WHERE {column} = %s", [key])), None)


def seats_with_players(match_id: int) -> list[Seat]:
    seats = list(Seat.objects.raw("SELECT * FROM games_seat WHERE match_id = %s ORDER BY number", [match_id]))
    marks, ids = ", ".join(["%s"] * len(seats)), [seat.player_id for seat in seats]
    players = {
        each.pk: each
        for each in Player.objects.raw(f"SELECT * FROM accounts_player WHERE id IN ({marks})", ids)
    }
    for seat in seats:
        seat.player = players[seat.player_id]
    return seats


def save(moves: Sequence[Played]) -> None:
    latest = {played.match.id: played.match for played in moves}
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO games_move (match_id, number, at, seat, made_by, move, chance, events) "
            "VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
            [
                (p.match.id, p.match.move_count, p.match.last_move_at, p.seat, p.made_by, *_as_json(p))
                for p in moves
            ],
        )
        cursor.executemany(
            "UPDATE games_match SET state = %s, minds = %s, move_count = %s, last_move_at = %s, epoch = %s, "
            "due_at = %s WHERE id = %s",
            [
                (
                    dump_table(m.rules, m.table),
                    dump_minds(m.minds),
                    m.move_count,
                    m.last_move_at,
                    m.epoch,
                    m.due_at,
                    m.id,
                )
                for m in latest.values()
            ],
        )


def _as_json(played: Played) -> tuple[str, str, str]:
    return json.dumps(played.move), json.dumps(played.chance), json.dumps(played.events)
