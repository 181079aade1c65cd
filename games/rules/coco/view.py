"""What a seat may know of a Coco Crazy match."""

from dataclasses import dataclass, replace

from games.rules.coco.state import CocoState, Inside
from games.rules.sharing import UNCOVER


@dataclass(frozen=True, slots=True)
class CocoView:
    seat: int | None
    variant: str
    target: int
    hours: tuple[int, ...]  # in rising order, so that nothing shows how far the board has turned
    monkeys: tuple[tuple[int, ...], ...]
    banned: tuple[int | None, ...]
    roller: int
    die: str | None
    rolls: int
    asked: tuple[str | None, ...]  # by seat: look, close, roll, swap, guess, joker or uncover
    opened: tuple[int | None, ...]  # the hour that each seat is looking into
    shown: tuple[Inside, ...]  # what this viewer sees inside
    notes: tuple[Inside, ...] = ()  # for a viewer with help: the coconuts that they have seen into


def view(state: CocoState, seat: int | None) -> CocoView:
    prompt = None if seat is None else state.prompts[seat]
    if seat is None or (prompt and prompt.kind == UNCOVER):
        return _view(state, seat, ())
    inside = state.opened[seat]
    seen = _view(state, seat, (inside,) if inside else ())
    if noted := state.notes_of(seat):
        places = sorted(zip(state.hours, state.ring, strict=True))
        return replace(seen, notes=tuple(state.inside(hour) for hour, colour in places if colour in noted))
    return seen


def open_view(state: CocoState) -> CocoView:
    return _view(state, None, tuple(state.inside(hour) for hour in sorted(state.hours)))


def _view(state: CocoState, seat: int | None, shown: tuple[Inside, ...]) -> CocoView:
    return CocoView(
        seat=seat,
        variant=state.variant,
        target=state.target,
        hours=tuple(sorted(state.hours)),
        monkeys=state.monkeys,
        banned=state.banned,
        roller=state.roller,
        die=state.die,
        rolls=state.rolls,
        asked=tuple([prompt.kind if prompt else None for prompt in state.prompts]),
        opened=tuple([inside.hour if inside else None for inside in state.opened]),
        shown=shown,
    )
