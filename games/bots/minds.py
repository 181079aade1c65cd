"""Keeps each bot's memory and next move in step with a table."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.bots import STAND_IN_LEVEL, bot_at
from games.rules import table as tables
from games.rules.base import Event, Move, Rules
from games.rules.sharing import UNCOVER
from games.rules.table import Table

AT_A_SHARED_DEVICE_MS = 1_000


@dataclass(frozen=True, slots=True)
class Plan:
    token: str
    due: int  # in the game's time
    move: Move


@dataclass(frozen=True, slots=True)
class Mind:
    level: str
    memory: Any = None
    plan: Plan | None = None


Minds = tuple[Mind | None, ...]  # by seat; None where a person plays


@dataclass(frozen=True, slots=True)
class Due:
    at: int
    seat: int | None  # None for the clock
    move: Move


def think(
    rules: Rules[Any],
    table: Table[Any],
    minds: Minds,
    moved: int | None,
    events: Sequence[Event],
    now: int,
    luck: random.Random,
) -> Minds:
    """Shows each bot the move just made, by the seat `moved`, and lets those that are asked make a plan."""
    prompts = rules.prompts(table.game)
    updated: list[Mind | None] = []
    for seat, holder in enumerate(table.holders):
        if holder == "person":
            updated.append(None)
            continue
        mind = minds[seat] or Mind(STAND_IN_LEVEL)
        bot, view, prompt = bot_at(rules.key, mind.level), rules.view(table.game, seat), prompts.get(seat)
        memory = bot.observe(mind.memory, view, events, luck)
        plan = (
            mind.plan if prompt and mind.plan and mind.plan.token == prompt.token and seat != moved else None
        )
        if prompt and not plan:
            think_ms, move = (
                (0, {"type": UNCOVER}) if prompt.kind == UNCOVER else bot.decide(memory, view, luck)
            )
            if {"type": UNCOVER, "seat": seat} in events:  # the others at its device are waiting for it
                think_ms = min(think_ms, AT_A_SHARED_DEVICE_MS)
            game_now = (table.stopped_at if table.stop else now) - table.stood_still_ms
            plan = Plan(prompt.token, max(game_now, prompt.opens_at) + think_ms, move)
        updated.append(Mind(mind.level, memory, plan))
    return tuple(updated)


def next_due(rules: Rules[Any], table: Table[Any], minds: Minds) -> Due | None:
    """What happens next if no person moves: a bot's move, or the clock's."""
    deadline = tables.deadline(rules, table)
    if deadline is None:
        return None
    due = Due(deadline, None, tables.CLOCK)
    for seat, mind in enumerate(minds):
        if mind and mind.plan and not table.stop and mind.plan.due + table.stood_still_ms < due.at:
            due = Due(mind.plan.due + table.stood_still_ms, seat, mind.plan.move)
    return due
