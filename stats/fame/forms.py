"""Which twelve months a yearbook covers."""

from datetime import date, timedelta

from django import forms
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from stats.forms import FiguresForm, Query
from stats.periods import MOST_YEARS
from stats.widgets import QuickSelect


class YearForm(FiguresForm):
    bots = None  # type: ignore[assignment]
    year = forms.TypedChoiceField(label=_("Year"), coerce=int, widget=QuickSelect)
    month = forms.TypedChoiceField(
        label=_("The year begins in"), coerce=int, choices=MONTHS, widget=QuickSelect
    )

    def __init__(self, query: Query, first_day: date, last_day: date) -> None:
        """The days are those of the club's first and last result. The latest year is the default."""
        super().__init__(query, month=1)
        asked = self.asked["month"]
        month = next((number for number in MONTHS if str(number) == asked), 1)
        first, last = (day.year - (day.month < month) for day in (first_day, last_day))
        years = range(last, max(first, last - MOST_YEARS) - 1, -1)
        self.names = {year: str(year) if month == 1 else f"{year}/{(year + 1) % 100:02}" for year in years}
        self.offer("year", {str(year): name for year, name in self.names.items()})
        self.defaults["year"] = last
        # Choosing another month sends the old year along, which is nobody's mistake.
        if self.asked.setdefault("year", last) in (str(last + 1), str(first - 1)):
            self.asked["year"] = last if self.asked["year"] == str(last + 1) else first

    @property
    def name(self) -> str:
        return self.names[self.chosen["year"]]

    @property
    def days(self) -> tuple[date, date]:
        year, month = self.chosen["year"], self.chosen["month"]
        return date(year, month, 1), date(year + 1, month, 1) - timedelta(days=1)
