"""The spans of time that leaderboards cover: "" for all time, "2026", or "2026-12"."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.dates import written

MOST_YEARS = 30


def first_month_kept() -> str:
    """Tallies of older months are not stored: they would be most of all rows, and few would read them."""
    # Two days' grace, since the month turns later for a club in the west.
    return _month_before(timezone.now().date() - timedelta(days=2)).isoformat()[:7]


def is_kept(period: str, first_month: str) -> bool:
    return len(period) <= 4 or period >= first_month


def periods_of(day: date, first_month: str) -> tuple[str, ...]:
    month = day.isoformat()[:7]
    return ("", month[:4], month) if month >= first_month else ("", month[:4])


def offered(first_year: int | None = None) -> dict[str, str]:
    """The periods to choose from, with their names."""
    today = timezone.localdate()
    first_year = max(min(first_year or today.year, today.year), today.year - MOST_YEARS)
    return {
        "": _("All time"),
        **{day.isoformat()[:7]: written(day, "month") for day in (today, _month_before(today))},
        **{str(year): str(year) for year in range(today.year, first_year - 1, -1)},
    }


def _month_before(day: date) -> date:
    return day.replace(day=1) - timedelta(days=1)
