"""The rules of Monkeys' Dance: bend, count in, search, score, and in a duel perhaps pick."""

from collections.abc import Iterable, Mapping, Sequence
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
from games.rules.dance import view as views
from games.rules.dance.deck import CARDS, REST, matching_card
from games.rules.dance.scoring import score_round
from games.rules.dance.state import Coconut, DanceState, Grid, Phase, Scoring
from games.rules.dance.variants import VARIANTS
from games.rules.sharing import UNCOVER, Devices, first_at_each_device, next_at_device, shares_a_device

PHASE_MS = {
    "normal": {"bend": 60_000, "count-in": 3_000, "search": 30_000, "score": 20_000, "pick": 20_000},
    "relaxed": {"bend": 120_000, "count-in": 3_000, "search": 60_000, "score": 40_000, "pick": 20_000},
    UNTIMED: dict.fromkeys(("bend", "search", "score", "pick"), LEFT_ALONE_MS) | {"count-in": 3_000},
}
PHASE_OF_MOVE = {
    UNCOVER: "bend",
    "draft": "bend",
    "ready": "bend",
    "place": "search",
    "done": "search",
    "next": "score",
    "pick": "pick",
}
MOVE_FIELDS = {"place": ("card",), "done": (), "next": (), "pick": ("card",), UNCOVER: ()}
FEWEST_CARDS = 10


class Dance:
    key = "dance"
    version = 1
    state_type = DanceState
    variants = VARIANTS
    lapses_allowed = 2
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
        cards: int = len(CARDS),
        minutes: int | None = None,
        devices: Devices = (),
        helped: Sequence[int] = (),  # the ghost pose is the page's own work
    ) -> DanceState:
        deck = tuple(chance.shuffled(range(len(CARDS))))
        state = DanceState(
            variant,
            pace,
            starter,
            grid=deck[:cards],
            box=deck[cards:],
            hands=((),) * players,
            shorter_target=target,
            limit_ms=minutes and minutes * 60_000,
            devices=devices,
        )
        return _start_round(state, chance, 0).state

    def prompts(self, state: DanceState) -> dict[int, Prompt]:
        return state.prompts

    def read_move(self, raw: Mapping[str, Any]) -> Move:
        if raw.get("type") not in ("draft", "ready"):
            return read_numbers(raw, MOVE_FIELDS)
        pose = raw.get("pose")
        if not isinstance(pose, list) or len(pose) != len(REST) or not all(map(_is_angle, pose)):
            raise IllegalMove("bad-pose")
        return {"type": raw["type"], "pose": [round(angle) % 360 for angle in pose]}

    def apply(self, state: DanceState, seat: int, move: Move, chance: Chance, now: int) -> Step[DanceState]:
        kind = move["type"]
        if PHASE_OF_MOVE[kind] != state.phase:
            raise IllegalMove("wrong-phase")
        if (prompt := state.prompts.get(seat)) is None:
            raise IllegalMove("not-your-turn")
        is_covered, is_shared = prompt.kind == UNCOVER, shares_a_device(state.devices, seat)
        if (kind == UNCOVER and not is_shared) or (kind != UNCOVER and is_covered):
            raise IllegalMove("wrong-phase")
        if "card" in move and move["card"] not in state.grid:
            raise IllegalMove("no-such-card")

        state = replace(state, silent=_without(state.silent, seat))
        if kind == UNCOVER:
            return Step(_uncover(state, seat, prompt, now), [{"type": UNCOVER, "seat": seat}])
        if "pose" in move:
            state = replace(state, poses=with_item(state.poses, seat, tuple(move["pose"])))
        if kind == "draft":
            return Step(state)
        if kind == "pick":
            return _pick(state, seat, move["card"], chance, now)

        events: list[Event] = []
        if kind == "place":
            state = _place(state, seat, move["card"], now)
            events.append({"type": "place", "seat": seat, "card": move["card"]})
        elif kind != "next":
            events.append({"type": kind, "seat": seat})
        if kind != "place" or not state.coconuts_left(seat):
            state = _finished(state, seat, now)
        if state.waiting_for:
            return Step(state, events)
        return _after(events, _end_phase(state, chance, now))

    def deadline(self, state: DanceState) -> int | None:
        if state.phase == "over":
            return None
        return min((prompt.deadline for prompt in state.turns if prompt), default=state.ends_at)

    def expire(self, state: DanceState, chance: Chance, now: int) -> Step[DanceState]:
        late = [seat for seat, prompt in state.prompts.items() if prompt.deadline <= now or not state.turns]
        events = [{"type": "time-out", "seat": seat} for seat in late if state.phase != "score"]
        if state.phase == "pick":
            step = _pick(state, late[0], chance.choice(state.cards), chance, now)
        else:
            for seat in late:
                state = _finished(state, seat, now)
            step = Step(state) if state.waiting_for else _end_phase(state, chance, now)
        # With no clock, whoever is late has been gone for long, and two silent rounds would take an hour.
        return Step(step.state, [*events, *step.events], late if state.pace == UNTIMED else step.lapsed)

    def covered(self, state: DanceState) -> DanceState:
        if state.phase != "search":
            return state
        return replace(state, phase="bend", waiting_for=(), coconuts=())

    def scores(self, state: DanceState) -> tuple[int, ...]:
        return tuple(len(hand) for hand in state.hands)

    def in_last_turn(self, state: DanceState) -> DanceState:
        return replace(state, limit_ms=1)  # which has passed

    def length(self, state: DanceState) -> int:
        return state.round


def _is_angle(value: object) -> bool:
    # NaN and the infinities fail the comparison too.
    return isinstance(value, int | float) and not isinstance(value, bool) and -1e6 < value < 1e6


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def _taken_from(grid: Grid, cards: list[int]) -> Grid:
    return tuple(None if card in cards else card for card in grid)


def _after(events: list[Event], step: Step[DanceState]) -> Step[DanceState]:
    return Step(step.state, [*events, *step.events], step.lapsed)


def _begin(state: DanceState, phase: Phase, seats: Iterable[int], now: int) -> DanceState:
    ends_at = now + PHASE_MS[state.pace][phase]
    return replace(state, phase=phase, waiting_for=tuple(seats), began_at=now, ends_at=ends_at, turns=())


def _give_turn(state: DanceState, seat: int, kind: str, now: int) -> DanceState:
    prompt = Prompt(kind, state.round, now, now + PHASE_MS[state.pace]["bend"])
    return replace(state, turns=with_item(state.turns or (None,) * len(state.seats), seat, prompt))


def _uncover(state: DanceState, seat: int, prompt: Prompt, now: int) -> DanceState:
    """A second time, as after a reload, it gives no more time, and nobody gets to see the earlier pose."""
    state = replace(state, poses=with_item(state.poses, seat, REST))
    return _give_turn(state, seat, "bend", now) if prompt.kind == UNCOVER else state


def _finished(state: DanceState, seat: int, now: int) -> DanceState:
    state = replace(state, waiting_for=_without(state.waiting_for, seat))
    if not state.turns:
        return state
    state = replace(state, turns=with_item(state.turns, seat, None))
    following = next_at_device(state.devices, state.waiting_for, seat)
    return state if following is None else _give_turn(state, following, UNCOVER, now)


def _end_phase(state: DanceState, chance: Chance, now: int) -> Step[DanceState]:
    if state.phase == "bend":
        return Step(_begin(state, "count-in", (), now), [{"type": "count-in"}])
    if state.phase == "count-in":
        searchers = [seat for seat in state.seats if seat != state.bender]
        return Step(_begin(state, "search", searchers, now), [{"type": "reveal"}])
    if state.phase == "search":
        return _score(state, now)
    if state.scoring and state.scoring.score.picks_a_card is not None:
        return Step(_begin(state, "pick", [state.scoring.score.picks_a_card], now))
    return _end_round(state, chance, now)


def _start_round(state: DanceState, chance: Chance, now: int) -> Step[DanceState]:
    events: list[Event] = []
    if len(state.cards) < min(FEWEST_CARDS, len(state.grid)) and state.box:
        dealt = iter(chance.shuffled(state.box))
        grid = tuple(next(dealt, None) if card is None else card for card in state.grid)
        box = tuple(dealt)  # only a table of fewer cards leaves any
        events.append({"type": "refill", "cards": len(state.box) - len(box)})
        state = replace(state, grid=grid, box=box)
    state = replace(state, round=state.round + 1, silent=tuple(state.seats), coconuts=(), scoring=None)
    benders = [seat for seat in state.seats if state.bender in (None, seat)]
    state = replace(state, poses=tuple(REST if seat in benders else None for seat in state.seats))
    state = _begin(state, "bend", benders, now)
    for seat in first_at_each_device(state.devices, benders) if state.devices else ():
        state = _give_turn(state, seat, UNCOVER if shares_a_device(state.devices, seat) else "bend", now)
    return Step(state, [*events, {"type": "round", "number": state.round}])


def _place(state: DanceState, seat: int, card: int, now: int) -> DanceState:
    if any(coconut.seat == seat and coconut.card == card for coconut in state.coconuts):
        raise IllegalMove("card-covered")
    return replace(state, coconuts=(*state.coconuts, Coconut(seat, card, now - state.began_at)))


def _score(state: DanceState, now: int) -> Step[DanceState]:
    variant = VARIANTS[state.variant]
    matched = tuple(matching_card(p, state.cards, variant.tolerance) if p else None for p in state.poses)
    coconuts = [(coconut.seat, coconut.card) for coconut in state.coconuts]
    before = [len(hand) for hand in state.hands]
    score = score_round(variant, state.round, before, matched, coconuts, state.bender)

    # The cards won last are the first to be paid.
    gathered = [hand + won for hand, won in zip(state.hands, score.won, strict=True)]
    hands = tuple(gathered[seat][: score.after[seat]] for seat in state.seats)
    paid = [gathered[seat][score.after[seat] :] for seat in state.seats]
    state = replace(
        state,
        grid=_taken_from(state.grid, [card for won in score.won for card in won]),
        box=state.box + tuple(card for cards in paid for card in cards),
        hands=hands,
        scoring=Scoring(state.grid, matched, score),
    )
    event = {
        "type": "score",
        "won": [list(won) for won in score.won],
        "paid": [len(cards) for cards in paid],
        "mis_bent": list(score.mis_bent),
    }
    return Step(_begin(state, "score", state.seats, now), [event])


def _pick(state: DanceState, seat: int, card: int, chance: Chance, now: int) -> Step[DanceState]:
    hands = with_item(state.hands, seat, (*state.hands[seat], card))
    state = replace(state, grid=_taken_from(state.grid, [card]), hands=hands)
    return _after([{"type": "pick", "seat": seat, "card": card}], _end_round(state, chance, now))


def _end_round(state: DanceState, chance: Chance, now: int) -> Step[DanceState]:
    is_last = state.round == VARIANTS[state.variant].last_round or (state.limit_ms and now >= state.limit_ms)
    if is_last or max(map(len, state.hands)) >= state.target:
        return Step(replace(state, phase="over", waiting_for=()), lapsed=state.silent)
    return replace(_start_round(state, chance, now), lapsed=state.silent)
