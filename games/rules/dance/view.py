"""What a seat may know of a Monkeys' Dance match."""

from dataclasses import dataclass

from games.rules.dance.deck import Pose
from games.rules.dance.state import Coconut, DanceState, Grid, Phase, Scoring

SECRET_PHASES = ("bend", "count-in")


@dataclass(frozen=True, slots=True)
class DanceView:
    seat: int | None
    variant: str
    round: int
    phase: Phase
    grid: Grid
    hands: tuple[tuple[int, ...], ...]
    bender: int | None
    waiting_for: tuple[int, ...]
    poses: tuple[Pose | None, ...]  # before the reveal, the viewer's own alone
    coconuts: tuple[Coconut, ...]
    coconuts_left: tuple[int, ...]
    scoring: Scoring | None
    target: int = 0
    # What each seat is asked for now. One that is waited for and not asked is waiting for its device.
    asked: tuple[str | None, ...] = ()


def view(state: DanceState, seat: int | None) -> DanceView:
    if state.phase in SECRET_PHASES:
        return _view(state, seat, tuple(state.poses[s] if s == seat else None for s in state.seats))
    return _view(state, seat, state.poses)


def open_view(state: DanceState) -> DanceView:
    return _view(state, None, state.poses)


def _view(state: DanceState, seat: int | None, poses: tuple[Pose | None, ...]) -> DanceView:
    prompts = state.prompts
    return DanceView(
        seat=seat,
        variant=state.variant,
        round=state.round,
        phase=state.phase,
        grid=state.grid,
        hands=state.hands,
        bender=state.bender,
        waiting_for=state.waiting_for,
        poses=poses,
        coconuts=state.coconuts,
        coconuts_left=state.coconuts_left_by_seat,
        scoring=state.scoring,
        target=state.target,
        asked=tuple([prompts[s].kind if s in prompts else None for s in state.seats]),
    )
