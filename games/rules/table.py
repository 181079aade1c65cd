"""What is the same around any game: stand-ins, pauses, endings and places.

`now` is the time since the match began. The game inside gets it less the time that the table stood still.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from games.rules.base import UNTIMED, Event, IllegalMove, Move, Prompt, Rules, Step, with_item
from games.rules.catching_up import CATCH_UP, MOST_CATCH_UP_MS, Animated
from games.rules.chance import Chance
from games.rules.ending_on_time import ENDS_IN, HasTurns

S = TypeVar("S")
Holder = Literal["person", "bot", "stand-in"]
Stop = Literal["paused", "adjourned", "deserted"]
WhyVoid = Literal["called-off", "everyone-left", "time-before-a-score", "no-score"]

CLOCK: Move = {"type": "clock"}
# A pause ends by itself, or a host who went home would hold the others for ever.
STOP_LIMIT_MS = {"paused": 30 * 60_000, "deserted": 10 * 60_000}
OWN_PAUSE_MS = 60_000  # after this, any player may end it


@dataclass(frozen=True, slots=True)
class Table(Generic[S]):
    game: S
    holders: tuple[Holder, ...]
    lapses: tuple[int, ...]
    stop: Stop | None = None
    stopped_at: int = 0
    paused_by: int | None = None
    stood_still_ms: int = 0
    cut_short: Literal["time-called", "void"] | None = None
    untimed: bool = False
    caught_up: tuple[str, ...] = ()  # by seat, the token of the last prompt that was given more time
    ends_at: int | None = None  # in the game's time


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    score: int
    won: bool
    abandoned: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    places: tuple[Place, ...]  # by seat
    void: bool
    why_void: WhyVoid | None = None


def set_up(
    rules: Rules[S],
    variant: str,
    pace: str,
    holders: Sequence[Holder],
    starter: int | None,
    chance: Chance,
    options: Mapping[str, Any] | None = None,
) -> Table[S]:
    """With no `starter`, one is drawn by lot."""
    players = len(holders)
    if players not in rules.variants[variant].players:
        raise IllegalMove("wrong-table-size")
    first = chance.below(players) if starter is None else starter
    for_game = dict(options or {})
    untimed = for_game.pop("clock", "on") == "off"
    game = rules.setup(variant, players, UNTIMED if untimed else pace, first, chance, **for_game)
    return Table(game, tuple(holders), (0,) * players, untimed=untimed)


def is_over(rules: Rules[S], table: Table[S]) -> bool:
    return bool(table.cut_short) or rules.deadline(table.game) is None


def prompts(rules: Rules[S], table: Table[S]) -> Mapping[int, Prompt]:
    """Who may act. The prompts' times are the game's: add `stood_still_ms` to compare them with `now`."""
    return {} if table.stop or table.cut_short else rules.prompts(table.game)


def deadline(rules: Rules[S], table: Table[S]) -> int | None:
    """When the move `CLOCK` is due."""
    due = rules.deadline(table.game)
    if due is None or table.cut_short or table.stop == "adjourned":
        return None
    return table.stopped_at + STOP_LIMIT_MS[table.stop] if table.stop else due + table.stood_still_ms


def apply(
    rules: Rules[S], table: Table[S], seat: int | None, move: Move, chance: Chance, now: int
) -> Step[Table[S]]:
    """Any move: of the game, of a seat (leave, return, pause, resume), or of the clock or an organiser."""
    if is_over(rules, table):
        raise IllegalMove("match-over")
    kind = move["type"]
    if seat is None and kind == ENDS_IN:
        played_ms = (table.stopped_at if table.stop else now) - table.stood_still_ms
        return Step(replace(table, ends_at=played_ms + move["ms"]))
    if _is_past_its_end(table, now) and isinstance(rules, HasTurns):
        table = replace(table, game=rules.in_last_turn(table.game))
    if kind == "clock" and not table.stop:
        return _after_game_step(
            rules, table, rules.expire(table.game, chance, now - table.stood_still_ms), now
        )
    if seat is None and kind == CATCH_UP:
        return Step(_catch_up(rules, table, move["seat"], move["ms"]))
    if seat is None:
        return _steer(table, kind, now)
    if kind in ("leave", "return"):
        return _hand_over(table, seat, "stand-in" if kind == "leave" else "person", now)
    if kind in ("pause", "resume"):
        return _take_a_break(table, seat, kind, now)
    if table.stop:
        raise IllegalMove("table-stopped")
    step = rules.apply(table.game, seat, move, chance, now - table.stood_still_ms)
    if table.lapses[seat]:
        table = replace(table, lapses=with_item(table.lapses, seat, 0))
    return _after_game_step(rules, table, step, now)


def outcome(rules: Rules[S], table: Table[S]) -> Outcome | None:
    if not is_over(rules, table):
        return None
    scores = rules.scores(table.game)
    stayed = [score for score, holder in zip(scores, table.holders, strict=True) if holder != "stand-in"]
    why_void = _why_void(table, scores)
    places = []
    for score, holder in zip(scores, table.holders, strict=True):
        abandoned = holder == "stand-in"
        place = 1 + (len(stayed) if abandoned else sum(other > score for other in stayed))
        places.append(Place(place, score, place == 1 and not why_void, abandoned))
    return Outcome(tuple(places), bool(why_void), why_void)


def _why_void(table: Table[S], scores: Sequence[int]) -> WhyVoid | None:
    if table.cut_short == "void":
        return "everyone-left" if table.stop == "deserted" else "called-off"
    if set(table.holders) == {"stand-in"}:
        return "everyone-left"
    if any(scores):
        return None
    return "time-before-a-score" if table.cut_short else "no-score"


def _is_past_its_end(table: Table[S], now: int) -> bool:
    return table.ends_at is not None and not table.stop and now - table.stood_still_ms >= table.ends_at


def _after_game_step(rules: Rules[S], table: Table[S], step: Step[S], now: int) -> Step[Table[S]]:
    table, events = replace(table, game=step.state), list(step.events)
    for seat in step.lapsed:
        if table.holders[seat] != "person" or is_over(rules, table):
            continue
        table = replace(table, lapses=with_item(table.lapses, seat, table.lapses[seat] + 1))
        if table.lapses[seat] >= (1 if table.untimed else rules.lapses_allowed):
            handed = _hand_over(table, seat, "stand-in", now)
            table = handed.state
            events += handed.events
    if _is_past_its_end(table, now) and not isinstance(rules, HasTurns) and not is_over(rules, table):
        table = replace(table, cut_short="time-called")
    return Step(table, events)


def _catch_up(rules: Rules[S], table: Table[S], seat: int, ms: int) -> Table[S]:
    """Once for a prompt, and bounded. It is no sign of life, so time-outs still add up to a stand-in."""
    prompt = prompts(rules, table).get(seat)
    if prompt is None or table.holders[seat] != "person" or table.untimed or not isinstance(rules, Animated):
        raise IllegalMove("wrong-phase")
    tokens = table.caught_up or ("",) * len(table.holders)
    if tokens[seat] == prompt.token:
        raise IllegalMove("already-done")
    game = rules.with_more_time(table.game, seat, min(ms, MOST_CATCH_UP_MS))
    return replace(table, game=game, caught_up=with_item(tokens, seat, prompt.token))


def _hand_over(table: Table[S], seat: int, holder: Holder, now: int) -> Step[Table[S]]:
    if table.holders[seat] in (holder, "bot"):
        raise IllegalMove("already-done")
    table = replace(
        table, holders=with_item(table.holders, seat, holder), lapses=with_item(table.lapses, seat, 0)
    )
    # The last person to leave ends a pause too: the ten minutes start then.
    if table.stop in (None, "deserted") or (table.stop == "paused" and "person" not in table.holders):
        table = _with_stop(table, None, now)
    return Step(table, [{"type": "stand-in" if holder == "stand-in" else "return", "seat": seat}])


def _take_a_break(table: Table[S], seat: int, kind: str, now: int) -> Step[Table[S]]:
    if table.holders[seat] != "person":
        raise IllegalMove("stand-in")
    if table.stop == "adjourned":
        raise IllegalMove("table-stopped")
    if kind == "pause":
        return _steer(replace(table, paused_by=seat), kind, now)
    if table.stop and seat != table.paused_by and now - table.stopped_at < OWN_PAUSE_MS:
        raise IllegalMove("pause-too-fresh")
    return _steer(table, kind, now)


def _steer(table: Table[S], kind: str, now: int) -> Step[Table[S]]:
    if kind == "clock":
        kind = "void" if table.stop == "deserted" else "resume"
    events: list[Event] = [{"type": kind}]
    if kind in ("void", "call-time"):
        return Step(replace(table, cut_short="void" if kind == "void" else "time-called"), events)
    if kind == "pause" and not table.stop:
        return Step(_with_stop(table, "paused", now), events)
    if kind == "adjourn" and table.stop != "adjourned":
        return Step(_with_stop(table, "adjourned", now), events)
    if kind == "resume" and table.stop in ("paused", "adjourned"):
        return Step(_with_stop(table, None, now), events)
    raise IllegalMove("already-done")


def _with_stop(table: Table[S], stop: Stop | None, now: int) -> Table[S]:
    if stop is None and "stand-in" in table.holders and "person" not in table.holders:
        stop = "deserted"
    stood_still = table.stood_still_ms + (now - table.stopped_at if table.stop else 0)
    return replace(table, stop=stop, stopped_at=now, stood_still_ms=stood_still)
