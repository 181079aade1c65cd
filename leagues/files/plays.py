"""A table's result as a file gives it, before its names are matched with a club's players."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time

from django.utils.translation import gettext as _

from leagues.files.report import Report
from leagues.files.text import name_key, quoted

MEMBER, GUEST, BOT = "member", "guest", "bot"


@dataclass(frozen=True, slots=True)
class Seat:
    row: int
    name: str
    place: int
    won: bool
    score: int | None = None
    abandoned: bool = False
    kind: str = MEMBER  # Guests and bots do not join the club.


@dataclass(frozen=True, slots=True)
class Play:
    row: int
    day: date
    clock: time | None
    table: str
    game: str
    variant: str
    seats: Sequence[Seat]
    rated: bool = True
    void: bool = False
    uuid: str = ""


def shared_places(ranks: Sequence[int]) -> list[int]:
    """Lower is better. Ties share a place, and leave a gap behind them: 1, 2, 2, 4."""
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def check_nobody_twice(names: Sequence[tuple[int, str]], report: Report) -> None:
    seen = set()
    for row, name in names:
        if name_key(name) in seen:
            report.fault(row, _("%s is at this table twice.") % quoted(name))
        seen.add(name_key(name))
