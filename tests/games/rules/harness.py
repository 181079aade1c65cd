"""Random play of any variant, with time-outs, pauses and players who come and go."""

import random
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from games.rules import GAMES
from games.rules import table as tables
from games.rules.base import IllegalMove
from games.rules.chance import Chance
from games.rules.dance.deck import CARDS

EVERY_TABLE = [
    (game, variant.key, players)
    for game, rules in GAMES.items()
    for variant in rules.variants.values()
    for players in variant.players
]
MOST_MOVES = 20_000


@dataclass(frozen=True)
class Moment:
    at: int
    seat: int | None
    move: dict | None  # None for the set-up
    draws: list[int]
    events: list[dict]
    table: Any


def any_move(game, luck, kind=None):
    """A well-formed move that may or may not be legal."""
    hour, card = luck.randint(0, 13), luck.randint(-1, 25)
    pose = [angle + luck.randint(-19, 19) for angle in luck.choice(CARDS)]
    fields = {"hour": hour, "a": hour, "b": luck.randint(0, 13), "colour": luck.randint(-1, 6)}
    if kind == "uncover":
        return {"type": kind}
    kinds = KINDS[game].get(kind) or [each for options in KINDS[game].values() for each in options]
    return GAMES[game].read_move({"type": luck.choice(kinds), "card": card, "pose": pose, **fields})


KINDS = {
    "coco": {kind: [kind] for kind in ("roll", "look", "close", "swap", "guess")}
    | {"joker": ["look", "swap", "guess"]},
    "dance": {
        "bend": ["draft", "ready"],
        "search": ["place"] * 5 + ["done"],
        "score": ["next"],
        "pick": ["pick"],
    },
}


def _attempt(rules, table, now, luck):
    prompts, due, roll = tables.prompts(rules, table), tables.deadline(rules, table), luck.random()
    if "person" not in table.holders:
        return now, luck.randrange(len(table.holders)), {"type": "return"}
    if table.stop or roll < 0.005:
        return now + 1_000, None, {"type": "resume" if table.stop else "pause"}
    if roll < 0.015:
        return now, luck.randrange(len(table.holders)), {"type": luck.choice(["leave", "return", "return"])}
    if roll < 0.03 or not prompts:
        return due, None, tables.CLOCK
    seat = luck.choice(list(prompts))
    return min(due, now + luck.randint(0, 3_000)), seat, any_move(rules.key, luck, prompts[seat].kind)


@cache
def random_match(game, variant, players, seed=0, **options):
    rules, luck = GAMES[game], random.Random(f"{variant} {players} {seed}")
    chance = Chance(luck)
    table = tables.set_up(rules, variant, "normal", ["person"] * players, None, chance, options)
    moments = [Moment(0, None, None, chance.draws, [], table)]
    while not tables.is_over(rules, table):
        assert len(moments) < MOST_MOVES, "the match does not end"
        at, seat, move = _attempt(rules, table, moments[-1].at, luck)
        chance = Chance(luck)
        try:
            step = tables.apply(rules, table, seat, move, chance, at)
        except IllegalMove:
            continue
        table = step.state
        moments.append(Moment(at, seat, move, chance.draws, list(step.events), table))
    return moments


def some_of(moments, count):
    """A seeded sample, with one of each kind of move among it."""
    kinds = {(m.move and m.move["type"], *(e["type"] for e in m.events[-1:])): m for m in moments}
    return [*kinds.values(), *random.Random(0).sample(moments, min(count, len(moments)))]


def twin(game, table, seat, luck):
    """The table with everything changed that the seat (None: a watcher) may not know."""
    return replace(table, game={"coco": _coco_twin, "dance": _dance_twin}[game](table.game, seat, luck))


def _coco_twin(state, seat, luck):
    # A board half a turn on stands on the same hours.
    other = replace(state, quarter_turns=(state.quarter_turns + luck.choice((0, 2))) % 4)
    ring = luck.sample(state.ring, len(state.ring))
    if seat is not None and (own := state.opened[seat]):
        here, there = other.hours.index(own.hour), ring.index(state.ring[state.hours.index(own.hour)])
        ring[here], ring[there] = ring[there], ring[here]
    other = replace(other, ring=tuple(ring))
    opened = [i if s == seat or i is None else other.inside(i.hour) for s, i in enumerate(state.opened)]
    return replace(other, opened=tuple(opened))


def _dance_twin(state, seat, luck):
    state = replace(state, box=state.box[::-1], silent=tuple(luck.sample(state.seats, 1)))
    if state.phase not in ("bend", "count-in"):
        return state
    poses = [pose if s == seat or pose is None else luck.choice(CARDS) for s, pose in enumerate(state.poses)]
    return replace(state, poses=tuple(poses))


def all_but_the_last(players):
    """Devices: one tablet for everyone but the last seat, or for both of two."""
    return (0, 0) if players == 2 else (*[0] * (players - 1), players - 1)
