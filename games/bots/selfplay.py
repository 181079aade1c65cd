"""Bots against each other through the real rules, with no database and no waiting."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.bots.minds import Mind, Minds, next_due, think
from games.rules import table as tables
from games.rules.base import Event, Move, Rules
from games.rules.chance import Chance
from games.rules.table import Outcome, Table


@dataclass(frozen=True, slots=True)
class PlayedMove:
    at: int
    seat: int | None
    move: Move
    chance: list[int]
    events: Sequence[Event]


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    setup_chance: list[int]
    moves: list[PlayedMove]
    table: Table[Any]
    outcome: Outcome


def play_out(
    rules: Rules[Any],
    variant: str,
    levels: Sequence[str],
    luck: random.Random,
    starter: int | None = None,
    pace: str = "normal",
    options: Mapping[str, Any] | None = None,
) -> PlayedMatch:
    setup_chance = Chance(luck)
    table = tables.set_up(rules, variant, pace, ["bot"] * len(levels), starter, setup_chance, options)
    minds: Minds = think(rules, table, tuple(Mind(level) for level in levels), None, (), 0, luck)
    moves = []
    while due := next_due(rules, table, minds):
        chance = Chance(luck)
        step = tables.apply(rules, table, due.seat, due.move, chance, due.at)
        table = step.state
        minds = think(rules, table, minds, due.seat, step.events, due.at, luck)
        moves.append(PlayedMove(due.at, due.seat, due.move, chance.draws, step.events))
    outcome = tables.outcome(rules, table)
    assert outcome is not None
    return PlayedMatch(setup_chance.draws, moves, table, outcome)
