"""What the planner is asked, and what it answers. Players are any distinct integers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

MAX_PLAYERS = 200
MAX_ROUNDS = 200
MAX_EVENINGS = 60
MAX_SITTINGS = 9  # in an evening
MAX_STATIONS = 100
SMALLEST_TABLE = 2
LARGEST_TABLE = 8


class PlanError(ValueError):
    """No plan can be made. The message says why."""


@dataclass(frozen=True)
class Round:
    """Each table is in seat order: its first player starts."""

    tables: list[list[int]]
    byes: list[int] = field(default_factory=list)

    @property
    def at_smaller_tables(self) -> list[int]:
        largest = max(map(len, self.tables), default=0)
        return [player for table in self.tables if len(table) < largest for player in table]


@dataclass(frozen=True)
class Request:
    players: Sequence[int]
    sizes: Sequence[int]  # The legal table sizes. Larger tables are preferred.
    rounds: int = 1  # How many to plan, after those in `history`.
    seed: int = 0
    max_tables: int | None = None
    history: Sequence[Round] = ()  # Rounds that have begun. They may name players who have since left.
    absent: Sequence[Sequence[int]] = ()  # Who misses the first, second... of the rounds to plan.
    draft: Sequence[Round] = ()  # The old plan for these rounds. It is kept unless a better one is found.

    def present(self, number: int) -> list[int]:
        away = set(self.absent[number]) if number < len(self.absent) else set()
        return [player for player in self.players if player not in away]

    def check(self) -> None:
        if len(self.players) > MAX_PLAYERS:
            raise PlanError(f"A plan takes {MAX_PLAYERS} players at most, not {len(self.players)}.")
        if len(set(self.players)) < len(self.players):
            raise PlanError("A player is listed twice.")
        if not 1 <= self.rounds <= MAX_ROUNDS:
            raise PlanError(f"A plan has 1 to {MAX_ROUNDS} rounds, not {self.rounds}.")
        if not self.sizes:
            raise PlanError("No table size was given.")
        for size in self.sizes:
            if not SMALLEST_TABLE <= size <= LARGEST_TABLE:
                raise PlanError(f"A table seats {SMALLEST_TABLE} to {LARGEST_TABLE} players, not {size}.")
        if self.max_tables is not None and self.max_tables < 1:
            raise PlanError("A round needs at least one table.")
        if len(self.players) < min(self.sizes):
            raise PlanError(
                f"The smallest table needs {min(self.sizes)} players, and the plan has {len(self.players)}."
            )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Request":
        rounds: dict[str, Any] = {
            name: [Round(**each) for each in data[name]] for name in ("history", "draft")
        }
        return cls(**(data | rounds))
