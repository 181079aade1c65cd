"""What every game answers. Times are whole milliseconds of play, counted from the start of the match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from games.rules.chance import Chance

S = TypeVar("S")

# Both are JSON objects with a "type". An event is public: secrets leave through views alone.
Move = dict[str, Any]
Event = dict[str, Any]

# With the option clock=off, no clock is shown, and only a seat that was left for this long is timed out.
UNTIMED = "untimed"
LEFT_ALONE_MS = 5 * 60_000


class IllegalMove(Exception):
    """A refused move. `code` names the cause; the site has a sentence for each."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    players: range
    target: int
    # The variants of a family are one way to play, at different table sizes.
    family: str


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question put to one seat."""

    kind: str
    serial: int
    opens_at: int
    deadline: int

    @property
    def token(self) -> str:
        return f"{self.kind}-{self.serial}"


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    state: S
    events: Sequence[Event] = ()
    # Seats that let a decision go by. Enough of these in a row bring a stand-in.
    lapsed: Sequence[int] = ()


class Rules(Protocol[S]):
    @property
    def key(self) -> str: ...

    @property
    def version(self) -> int: ...

    @property
    def state_type(self) -> type[S]: ...

    @property
    def variants(self) -> Mapping[str, Variant]: ...

    @property
    def lapses_allowed(self) -> int: ...

    def setup(self, variant: str, players: int, pace: str, starter: int, chance: Chance) -> S:
        """A game takes each of its options as one more keyword, with a default.

        So too `devices` and `helped`, if its descriptor offers them. With clock=off the pace is `UNTIMED`.
        """

    def prompts(self, state: S) -> Mapping[int, Prompt]:
        """Who may act, by seat."""

    def read_move(self, raw: Mapping[str, Any]) -> Move:
        """The move in untrusted JSON, with nothing but its own fields."""

    def apply(self, state: S, seat: int, move: Move, chance: Chance, now: int) -> Step[S]:
        """Raises `IllegalMove` for a move that is not allowed, as from a seat that is not asked."""

    def deadline(self, state: S) -> int | None:
        """When `expire` is due. None once the game is over."""

    def expire(self, state: S, chance: Chance, now: int) -> Step[S]: ...

    def view(self, state: S, seat: int | None) -> Any:
        """All that a seat may know now; for None, what is public."""

    def covered(self, state: S) -> S:
        """For views while the table stands still: without what may be seen only while a clock runs."""

    def open_view(self, state: S) -> Any:
        """A view that hides nothing, for the replay of a finished match."""

    def scores(self, state: S) -> tuple[int, ...]:
        """By seat, from 0 to 999. The highest wins, and a match in which nobody scores is void."""

    def length(self, state: S) -> int:
        """Rolls or rounds so far."""


def read_numbers(raw: Mapping[str, Any], fields_by_type: Mapping[str, tuple[str, ...]]) -> Move:
    kind = raw.get("type")
    if not isinstance(kind, str) or kind not in fields_by_type:
        raise IllegalMove("unknown-move")
    numbers = {field: raw.get(field) for field in fields_by_type[kind]}
    if any(type(number) is not int for number in numbers.values()):
        raise IllegalMove("malformed")
    return {"type": kind, **numbers}


def with_item(items: tuple[S, ...], index: int, item: S) -> tuple[S, ...]:
    return (*items[:index], item, *items[index + 1 :])
