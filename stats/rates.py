"""A win rate, with what must stand beside it."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from django.utils.translation import gettext as _

Z = 1.959964  # 95% of a normal distribution lies within this many deviations
# Every table size up to 16 divides this, so that sums of luck are exact in whatever order they are made.
LUCK_UNIT = 720_720


def luck_at(table_size: int) -> int:
    """The share of a win that luck alone gives each seat, in `LUCK_UNIT`s."""
    return LUCK_UNIT // table_size


@lru_cache(maxsize=4096)
def wilson(wins: int, matches: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    if not matches:
        return 0.0, 1.0
    centre = wins + Z**2 / 2
    reach = Z * sqrt(wins * (matches - wins) / matches + Z**2 / 4)
    low, high = (centre - reach) / (matches + Z**2), (centre + reach) / (matches + Z**2)
    return (low if wins else 0.0), (high if wins < matches else 1.0)


def percent(share: float) -> str:
    # Translators: a percentage, such as "45%". Some languages put a no-break space before the sign.
    return _("%(number)s%%") % {"number": _whole_percent(share)}


def _whole_percent(share: float) -> int:
    """Halves go up, as people expect, and not to the even number."""
    return int(share * 100 + 0.5 + 1e-9)


@dataclass(frozen=True, slots=True)
class Rate:
    matches: int = 0
    wins: int = 0
    summed_luck: int = 0

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(
            self.matches + other.matches, self.wins + other.wins, self.summed_luck + other.summed_luck
        )

    @property
    def share(self) -> float:
        return self.wins / self.matches if self.matches else 0.0

    @property
    def low(self) -> float:
        return wilson(self.wins, self.matches)[0]

    @property
    def high(self) -> float:
        return wilson(self.wins, self.matches)[1]

    @property
    def luck(self) -> float:
        return self.summed_luck / (LUCK_UNIT * self.matches) if self.matches else 0.0

    @property
    def share_text(self) -> str:
        return percent(self.share)

    @property
    def interval_text(self) -> str:
        return f"{_whole_percent(self.low)}–{percent(self.high)}"

    @property
    def luck_text(self) -> str:
        return percent(self.luck)
