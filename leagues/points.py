"""What a place at a table is worth. In exact fractions, so that equal sums are equal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm

from accounts.languages import with_decimal_mark

TOP_SHARE = 12


@cache
def _share(behind: int, level: int, size: int) -> Fraction:
    return Fraction(TOP_SHARE * (2 * behind + level), 2 * (size - 1))


@dataclass(frozen=True)
class PointsRule:
    kind: str = "share"  # share, win or places
    by_place: tuple[Fraction, ...] = ()
    for_bye: Fraction | None = None  # None: the mean

    def points(self, place: int, places: Sequence[int], won: bool) -> Fraction:
        """`places` is the whole table's, this player's among them."""
        if self.kind == "win":
            return Fraction(won)
        ahead, level = sum(other < place for other in places), places.count(place)
        if self.kind == "places":  # those who tie share the places that they fill
            return total(self.by_place[ahead : ahead + level], level)
        return _share(len(places) - ahead - level, level - 1, len(places))

    def bye(self, table_size: int) -> Fraction:
        if self.for_bye is not None:
            return self.for_bye
        places = range(1, table_size + 1)
        return mean([self.points(place, places, place == 1) for place in places])


def total(values: Iterable[Fraction], divided_by: int = 1) -> Fraction:
    """As `sum`, but reduces once and not at each step, which is several times quicker."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*(below for _, below in ratios))
    return Fraction(sum(above * (common // below) for above, below in ratios), common * divided_by)


def mean(values: Sequence[Fraction]) -> Fraction:
    return total(values, len(values) or 1)


def shown(value: Fraction | int, digits: int = 2) -> str:
    """12, 7.5 or 6.67."""
    text = f"{float(value):.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else with_decimal_mark(text.replace("-", "−"))


def signed(value: Fraction | int) -> str:
    """+12, +0 or −7.5."""
    return ("+" if value >= 0 else "") + shown(value)


def net(value: int | None) -> str:
    """A head-to-head: +1, 0 or −1."""
    return signed(value) if value else "0"
