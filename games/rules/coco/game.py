"""The rules of Coco Crazy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games.rules.base import (
    LEFT_ALONE_MS,
    UNTIMED,
    Event,
    IllegalMove,
    Move,
    Prompt,
    Step,
    read_numbers,
    with_item,
)
from games.rules.chance import Chance
from games.rules.coco import view as views
from games.rules.coco.state import COLOURS, DIE, VARIANTS, CocoState
from games.rules.sharing import UNCOVER, Devices, first_at_each_device, next_at_device, shares_a_device

DECISION_MS = {"normal": 20_000, "relaxed": 60_000, UNTIMED: LEFT_ALONE_MS}
OPEN_MS = {"normal": 4_000, "relaxed": 8_000, UNTIMED: 8_000}
# What the page may take to show each event. No clock runs meanwhile.
ANIMATION_MS = {"roll": 1_100, "swap": 1_100, "turn": 1_400, "guess": 1_200, "lay-down": 1_500}
BEFORE_COVER_MS = 700  # on a shared device, all see the chosen coconut for this long

MOVE_FIELDS = {
    "roll": (),
    "look": ("hour",),
    "close": (),
    "swap": ("a", "b"),
    "guess": ("hour", "colour"),
    UNCOVER: (),
}
JOKER_MOVES = ("look", "swap", "guess")
PROMPT_FOR_SYMBOL = {"arrows": "swap", "guess": "guess", "joker": "joker"}


class Coco:
    key = "coco"
    version = 1
    state_type = CocoState
    variants = VARIANTS
    lapses_allowed = 3
    view = staticmethod(views.view)
    open_view = staticmethod(views.open_view)

    def setup(
        self,
        variant: str,
        players: int,
        pace: str,
        starter: int,
        chance: Chance,
        target: int | None = None,
        minutes: int | None = None,
        devices: Devices = (),
        helped: Sequence[int] = (),
    ) -> CocoState:
        nobody = (None,) * players
        state = CocoState(
            variant=variant,
            pace=pace,
            ring=tuple(chance.shuffled(COLOURS)),
            quarter_turns=0,
            monkeys=((),) * players,
            banned=nobody,
            roller=starter,
            die=None,
            rolls=0,
            prompts=nobody,
            opened=nobody,
            serial=0,
            shorter_target=target,
            limit_ms=minutes and minutes * 60_000,
            devices=devices,
            noted=tuple(() if seat in helped else None for seat in range(players)) if helped else (),
        )
        return _everyone_looks(state, 0)

    def prompts(self, state: CocoState) -> dict[int, Prompt]:
        return {seat: prompt for seat, prompt in enumerate(state.prompts) if prompt}

    def read_move(self, raw: Mapping[str, Any]) -> Move:
        return read_numbers(raw, MOVE_FIELDS)

    def apply(self, state: CocoState, seat: int, move: Move, chance: Chance, now: int) -> Step[CocoState]:
        prompt, kind = state.prompts[seat], move["type"]
        if prompt is None:
            raise IllegalMove("not-your-turn")
        if kind not in (JOKER_MOVES if prompt.kind == "joker" else (prompt.kind,)):
            raise IllegalMove("wrong-phase")
        if any(move[field] not in state.hours for field in ("hour", "a", "b") if field in move):
            raise IllegalMove("no-such-coconut")
        # Pages skip no animation, so that of a hasty move waits for those before it.
        calm_at = max(now, prompt.opens_at)
        if kind == "roll":
            return _roll(state, chance, calm_at)
        if kind == UNCOVER:
            return Step(_uncover(state, seat, now, calm_at), [{"type": UNCOVER, "seat": seat}])
        if kind == "look":
            return Step(_open(state, seat, move["hour"], now, calm_at), [{**move, "seat": seat}])
        if kind == "close":
            return _close(state, seat, calm_at)
        first: list[Event] = []
        if _needs_the_device_for(prompt.kind, state, seat):  # the others have been looking away
            first, calm_at = [{"type": "lay-down", "seat": seat}], calm_at + ANIMATION_MS["lay-down"]
        if kind == "swap":
            step = _swap(state, seat, move["a"], move["b"], calm_at)
        else:
            step = _guess(state, seat, move["hour"], move["colour"], now, calm_at)
        return Step(step.state, [*first, *step.events])

    def deadline(self, state: CocoState) -> int | None:
        return min([prompt.deadline for prompt in state.prompts if prompt], default=None)

    def expire(self, state: CocoState, chance: Chance, now: int) -> Step[CocoState]:
        events: list[Event] = []
        lapsed = []
        for seat, prompt in self.prompts(state).items():
            if prompt.deadline > now:
                continue
            if not state.opened[seat]:
                lapsed.append(seat)
                events.append({"type": "time-out", "seat": seat})
            if prompt.kind == UNCOVER and state.opened[seat]:
                state = _close(state, seat, now).state
            elif prompt.kind in ("guess", "joker", UNCOVER):
                state = _next_roller(state, now)
            else:
                step = self.apply(state, seat, _at_random(state, prompt.kind, chance), chance, now)
                state = step.state
                events += step.events
                if prompt.kind == "look" and shares_a_device(state.devices, seat):
                    state = _close(state, seat, now).state  # nobody is there to see it
        return Step(state, events, lapsed)

    def covered(self, state: CocoState) -> CocoState:
        return replace(state, opened=(None,) * len(state.opened))

    def showing_ms(self, event: Event) -> int:
        return 700 if event["type"] == "look" else ANIMATION_MS.get(event["type"], 0)

    def with_more_time(self, state: CocoState, seat: int, ms: int) -> CocoState:
        prompt = _prompt_of(state, seat)
        if prompt.kind == "close":
            raise IllegalMove("wrong-phase")
        later = replace(prompt, deadline=prompt.deadline + ms)
        return replace(state, prompts=with_item(state.prompts, seat, later))

    def scores(self, state: CocoState) -> tuple[int, ...]:
        return tuple(len(held) for held in state.monkeys)

    def in_last_turn(self, state: CocoState) -> CocoState:
        return replace(state, limit_ms=1)  # which has passed

    def length(self, state: CocoState) -> int:
        return state.rolls


def _ask(state: CocoState, seats: Sequence[int], kind: str, opens_at: int) -> CocoState:
    prompt = Prompt(kind, state.serial + 1, opens_at, opens_at + DECISION_MS[state.pace])
    prompts = tuple([prompt if seat in seats else None for seat in range(len(state.prompts))])
    return replace(state, prompts=prompts, serial=prompt.serial)


def _ask_too(state: CocoState, seat: int, kind: str, serial: int, opens_at: int) -> CocoState:
    prompt = Prompt(kind, serial, opens_at, opens_at + DECISION_MS[state.pace])
    return replace(state, prompts=with_item(state.prompts, seat, prompt), serial=max(serial, state.serial))


def _everyone_looks(state: CocoState, opens_at: int) -> CocoState:
    players = len(state.prompts)
    in_turn = [(state.roller + step) % players for step in range(players)]
    first = first_at_each_device(state.devices, in_turn)
    state = replace(state, queued=tuple(seat for seat in in_turn if seat not in first))
    return _ask(state, first, "look", opens_at)


def _ended(state: CocoState) -> CocoState:
    nobody = (None,) * len(state.prompts)
    return replace(state, prompts=nobody, opened=nobody)


def _next_roller(state: CocoState, opens_at: int) -> CocoState:
    if state.limit_ms and opens_at >= state.limit_ms:
        return _ended(state)
    # The look before the first roll is nobody's turn, so the starter keeps the die.
    roller = (state.roller + 1) % len(state.prompts) if state.rolls else state.roller
    return _ask(replace(state, roller=roller), [roller], "roll", opens_at)


def _roll(state: CocoState, chance: Chance, now: int) -> Step[CocoState]:
    symbol = chance.choice(DIE)
    state = replace(state, die=symbol, rolls=state.rolls + 1)
    events: list[Event] = [{"type": "roll", "seat": state.roller, "symbol": symbol}]
    shown_at = now + ANIMATION_MS["roll"]
    if symbol == "eyes":
        return Step(_everyone_looks(state, shown_at), events)
    if symbol == "turn":
        events.append({"type": "turn", "hours": sorted(state.hours)})
        state = replace(state, quarter_turns=(state.quarter_turns + 1) % 4)
        return Step(_next_roller(state, shown_at + ANIMATION_MS["turn"]), events)
    kind = PROMPT_FOR_SYMBOL[symbol]
    asked = UNCOVER if _needs_the_device_for(kind, state, state.roller) else kind
    return Step(_ask(state, [state.roller], asked, shown_at), events)


def _needs_the_device_for(kind: str, state: CocoState, seat: int) -> bool:
    """A coconut is chosen in the open, except with the help of notes, which are secret too."""
    has_notes = state.notes_of(seat) is not None
    return kind in ("guess", "joker") and has_notes and shares_a_device(state.devices, seat)


def _prompt_of(state: CocoState, seat: int) -> Prompt:
    prompt = state.prompts[seat]
    assert prompt is not None
    return prompt


def _open(state: CocoState, seat: int, hour: int, now: int, calm_at: int) -> CocoState:
    state = replace(state, opened=with_item(state.opened, seat, state.inside(hour)))
    if shares_a_device(state.devices, seat):
        return _ask_too(state, seat, UNCOVER, state.serial + 1, calm_at + BEFORE_COVER_MS)
    return _show_inside(state, seat, now, calm_at)


def _uncover(state: CocoState, seat: int, now: int, calm_at: int) -> CocoState:
    if state.opened[seat]:
        return _show_inside(state, seat, now, calm_at)
    return _ask_too(state, seat, PROMPT_FOR_SYMBOL[str(state.die)], state.serial, calm_at)


def _note(state: CocoState, seat: int, hour: int) -> CocoState:
    if (noted := state.notes_of(seat)) is None:
        return state
    colour = state.ring[state.hours.index(hour)]
    return replace(state, noted=with_item(state.noted, seat, tuple(sorted({*noted, colour}))))


def _show_inside(state: CocoState, seat: int, now: int, calm_at: int) -> CocoState:
    if inside := state.opened[seat]:
        state = _note(state, seat, inside.hour)
    prompt = Prompt("close", _prompt_of(state, seat).serial, calm_at, now + OPEN_MS[state.pace])
    return replace(state, prompts=with_item(state.prompts, seat, prompt))


def _close(state: CocoState, seat: int, now: int) -> Step[CocoState]:
    state = replace(
        state, opened=with_item(state.opened, seat, None), prompts=with_item(state.prompts, seat, None)
    )
    if (following := next_at_device(state.devices, state.queued, seat)) is not None:
        state = replace(state, queued=tuple(other for other in state.queued if other != following))
        return Step(_ask_too(state, following, "look", state.serial + 1, now))
    return Step(state if any(state.prompts) else _next_roller(state, now))


def _swap(state: CocoState, seat: int, a: int, b: int, now: int) -> Step[CocoState]:
    if a == b:
        raise IllegalMove("same-coconut")
    ring, first, second = list(state.ring), state.hours.index(a), state.hours.index(b)
    ring[first], ring[second] = ring[second], ring[first]
    state = replace(state, ring=tuple(ring))
    events = [{"type": "swap", "seat": seat, "a": a, "b": b}]
    shown_at, following = now + ANIMATION_MS["swap"], (seat + 1) % len(state.prompts)
    if state.die == "arrows" and following != state.roller:
        return Step(_ask(state, [following], "swap", shown_at), events)
    return Step(_next_roller(state, shown_at), events)


def _guess(state: CocoState, seat: int, hour: int, colour: int, now: int, calm_at: int) -> Step[CocoState]:
    if colour not in COLOURS:
        raise IllegalMove("no-such-colour")
    if colour == state.banned[seat]:
        raise IllegalMove("banned-colour")
    variant, held = VARIANTS[state.variant], state.monkeys[seat]
    took = state.inside(hour).colour == colour and colour not in held
    shown_at = calm_at + ANIMATION_MS["guess"]
    if took and shares_a_device(state.devices, seat):  # all have seen who came out, so no cover is needed
        state = _next_roller(_note(state, seat, hour), shown_at)
    else:
        state = _open(state, seat, hour, now, shown_at)
    if variant.bans_last_colour:
        state = replace(state, banned=with_item(state.banned, seat, colour))
    if took:
        state = replace(state, monkeys=with_item(state.monkeys, seat, tuple(sorted((*held, colour)))))
    if len(state.monkeys[seat]) == state.target:
        state = _ended(state)
    return Step(state, [{"type": "guess", "seat": seat, "hour": hour, "colour": colour, "took": took}])


def _at_random(state: CocoState, kind: str, chance: Chance) -> Move:
    if kind == "look":
        return {"type": kind, "hour": chance.choice(sorted(state.hours))}
    if kind == "swap":
        a, b, *_ = chance.shuffled(sorted(state.hours))
        return {"type": kind, "a": a, "b": b}
    return {"type": kind}
