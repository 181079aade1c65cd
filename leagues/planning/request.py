"""What the planner is asked, and what it answers. Players are any distinct integers."""

from collections.abc import Mapping, Sequence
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
    """No plan can be made. The message says why, in English. A page translates `words`, and fills them in."""

    words = ""
    numbers: Mapping[str, int] = {}

    @classmethod
    def of(cls, words: str, **numbers: int) -> "PlanError":
        error = cls(words % numbers)
        error.words, error.numbers = words, numbers
        return error


def gettext_noop(words: str) -> str:
    """Marks words for the catalogues, as Django's function of this name does."""
    return words


def check_table_size(size: int) -> None:
    if not SMALLEST_TABLE <= size <= LARGEST_TABLE:
        words = gettext_noop("A table seats %(fewest)s to %(most)s players, not %(size)s.")
        raise PlanError.of(words, fewest=SMALLEST_TABLE, most=LARGEST_TABLE, size=size)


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
        players = len(self.players)
        if players > MAX_PLAYERS:
            words = gettext_noop("A plan takes %(most)s players at most, not %(players)s.")
            raise PlanError.of(words, most=MAX_PLAYERS, players=players)
        if len(set(self.players)) < players:
            raise PlanError.of(gettext_noop("A player is listed twice."))
        if not 1 <= self.rounds <= MAX_ROUNDS:
            words = gettext_noop("A plan has 1 to %(most)s rounds, not %(rounds)s.")
            raise PlanError.of(words, most=MAX_ROUNDS, rounds=self.rounds)
        if not self.sizes:
            raise PlanError.of(gettext_noop("No table size was given."))
        for size in self.sizes:
            check_table_size(size)
        if self.max_tables is not None and self.max_tables < 1:
            raise PlanError.of(gettext_noop("A round needs at least one table."))
        if players < min(self.sizes):
            words = gettext_noop("The smallest table needs %(fewest)s players, and the plan has %(players)s.")
            raise PlanError.of(words, fewest=min(self.sizes), players=players)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Request":
        rounds: dict[str, Any] = {
            name: [Round(**each) for each in data[name]] for name in ("history", "draft")
        }
        return cls(**(data | rounds))
