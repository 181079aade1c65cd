"""A table's result as a file gives it, before its names are matched with a club's players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time

from django.utils.translation import gettext as _

from accounts.names import DELETED_NAME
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
    archived: bool = False  # No member now, of the club that the file came from.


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
    gentle: bool = False


def is_deleted(name: str) -> bool:
    """Whether it is what an export calls a deleted player. Several of them are numbered apart."""
    return bool(re.fullmatch(rf"{DELETED_NAME}( \([0-9]{{1,6}}\))?", name, re.IGNORECASE))


def shared_places(ranks: Sequence[float]) -> list[int]:
    """Lower is better. Ties share a place, and leave a gap behind them: 1, 2, 2, 4."""
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def check_nobody_twice(names: Sequence[tuple[int, str]], report: Report) -> None:
    seen = set()
    for row, name in names:
        if name_key(name) in seen:
            report.fault(row, _("%s is at this table twice.") % quoted(name))
        seen.add(name_key(name))
