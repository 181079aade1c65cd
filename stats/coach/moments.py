"""A match as one seat lived it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from games.rules import table as tables
from games.rules.base import Event, Move, Rules
from games.rules.chance import StoredChance
from games.rules.table import Table

V = TypeVar("V")


class StoredMove(Protocol):
    @property
    def at(self) -> int: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def move(self) -> Move: ...

    @property
    def chance(self) -> Sequence[int]: ...


@dataclass(frozen=True, slots=True)
class Moment(Generic[V]):
    number: int
    move: Move | None  # if it was this seat's
    events: Sequence[Event]
    view: V  # after the move
    present: bool  # False while a stand-in held the seat: the player is not judged on what it did or saw


def moments_of(
    rules: Rules[Any], table: Table[Any], moves: Iterable[StoredMove], seat: int
) -> Iterator[Moment[Any]]:
    """Starts with the set-up, as moment 0."""
    yield Moment(0, None, (), rules.view(table.game, seat), present=True)
    for number, stored in enumerate(moves, 1):
        step = tables.apply(rules, table, stored.seat, stored.move, StoredChance(stored.chance), stored.at)
        table = step.state
        own = stored.move if stored.seat == seat else None
        yield Moment(
            number, own, step.events, rules.view(table.game, seat), table.holders[seat] != "stand-in"
        )
