"""The pieces of Monkeys' Dance. A card is named by its number in the deck."""

from dataclasses import dataclass
from typing import Literal

from games.rules.base import Prompt
from games.rules.dance.deck import Pose
from games.rules.dance.scoring import RoundScore
from games.rules.dance.variants import VARIANTS
from games.rules.sharing import Devices

Phase = Literal["bend", "count-in", "search", "score", "pick", "over"]
Grid = tuple[int | None, ...]  # a square, row by row; None is a gap


@dataclass(frozen=True, slots=True)
class Coconut:
    seat: int
    card: int
    after_ms: int  # since the reveal


@dataclass(frozen=True, slots=True)
class Scoring:
    grid: Grid  # as it lay during the search
    matched: tuple[int | None, ...]
    score: RoundScore


@dataclass(frozen=True, slots=True)
class DanceState:
    variant: str
    pace: str
    starter: int
    grid: Grid
    box: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    round: int = 0
    phase: Phase = "bend"
    began_at: int = 0
    ends_at: int = 0
    waiting_for: tuple[int, ...] = ()
    silent: tuple[int, ...] = ()  # seats that have sent nothing in this round
    poses: tuple[Pose | None, ...] = ()  # None: this seat has no monkey in this round
    coconuts: tuple[Coconut, ...] = ()
    scoring: Scoring | None = None
    shorter_target: int | None = None
    limit_ms: int | None = None
    devices: Devices = ()
    turns: tuple[Prompt | None, ...] = ()  # where devices are shared: each seat's own prompt while they bend

    @property
    def target(self) -> int:
        printed = VARIANTS[self.variant].target
        return min(printed, self.shorter_target or printed)

    @property
    def prompts(self) -> dict[int, Prompt]:
        if self.turns:
            return {seat: prompt for seat, prompt in enumerate(self.turns) if prompt}
        # One token serves a whole phase, so a second coconut need not wait for the answer to the first.
        return dict.fromkeys(self.waiting_for, Prompt(self.phase, self.round, self.began_at, self.ends_at))

    @property
    def seats(self) -> range:
        return range(len(self.hands))

    @property
    def cards(self) -> list[int]:
        return [card for card in self.grid if card is not None]

    @property
    def bender(self) -> int | None:
        """Who bends the one monkey of `simple`."""
        if VARIANTS[self.variant].mode != "simple":
            return None
        return (self.starter + self.round - 1) % len(self.hands)

    @property
    def coconuts_left_by_seat(self) -> tuple[int, ...]:
        left = [VARIANTS[self.variant].coconuts] * len(self.hands)
        for coconut in self.coconuts:
            left[coconut.seat] -= 1
        if (bender := self.bender) is not None:
            left[bender] = 0
        return tuple(left)

    def coconuts_left(self, seat: int) -> int:
        return self.coconuts_left_by_seat[seat]
