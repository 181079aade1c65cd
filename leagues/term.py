"""The days on which a season meets."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.dates import written
from clubs.members import Refused
from leagues.models import Round, Season

LONGEST_BREAK = timedelta(days=400)


class Evening(NamedTuple):
    number: int
    day: date  # in the club's time zone
    sittings: list[Round]

    @property
    def is_planned(self) -> bool:
        return all(each.status == Round.Status.PLANNED for each in self.sittings)


def evenings_of(season: Season) -> list[Evening]:
    """Without the final, which is played whenever the last round ends."""
    found: dict[int, Evening] = {}
    for sitting in season.rounds.filter(is_final=False):
        day = sitting.starts_at.astimezone(season.club.zone).date()
        found.setdefault(sitting.evening, Evening(sitting.evening, day, [])).sittings.append(sitting)
    return list(found.values())


def is_free(season: Season, day: date) -> bool:
    """A cup of one afternoon is played on the day that was chosen for it, holiday or not."""
    is_chosen = season.is_cup and day == season.starts_on and not season.cup.weekly
    is_holiday = not is_chosen and any(holiday.covers(day) for holiday in season.holidays)
    return is_holiday or day.isoformat() in season.days_off


def meeting_days(season: Season, first: date) -> Iterator[date]:
    """From that day on, in the season's rhythm. A season of a single day keeps it, holiday or not."""
    day, step = first, timedelta(days=season.days_between)
    while True:
        tried_from = day
        while step and is_free(season, day):
            day += step
            if day - tried_from > LONGEST_BREAK:
                raise Refused(_("The holidays leave this season no day to meet on. Remove one of them."))
        yield day
        day += step


def doubts_about(round_: Round, day: date) -> str:
    """Why this round's evening should perhaps not move to that day."""
    season, words = round_.season, {"day": written(day, "long weekday")}
    evenings = evenings_of(season)
    if round_.is_final or any(each.number == round_.evening and each.day == day for each in evenings):
        return ""
    if season.days_between and any(each.day == day for each in evenings):
        return _("This season already meets on %(day)s. To play both then, save again.") % words
    if is_free(season, day):
        return _("%(day)s is a holiday, or was cancelled. To meet all the same, save again.") % words
    return ""
