"""Holidays and cancelled evenings. The evenings that have not begun move, with their tables."""

from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta
from itertools import islice, takewhile

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.members import Refused
from clubs.models import Club
from leagues import term
from leagues.actions.locking import changing_season
from leagues.actions.schedule import fit_dates
from leagues.models import Holiday, Season


def cancel_evening(season: Season, number: int, day: date) -> None:
    """Shifts it and all after it. `day` is where the organiser saw it, so a second tap shifts nothing."""
    with changing_season(season):
        season.refresh_from_db(fields=["days_off"])
        evening = next((each for each in term.evenings_of(season) if each.number == number), None)
        if evening is None or evening.day != day:
            raise Refused(_("That evening has been moved meanwhile. Look at the dates again."))
        if not evening.is_planned:
            raise Refused(_("That evening has begun, so it cannot be cancelled. End it instead."))
        if not season.days_between:
            raise Refused(_("This season is played in one day. Change its date instead."))
        season.days_off = sorted({*season.days_off, day.isoformat()})
        season.save(update_fields=["days_off"])
        _shift(season, without=[day])


def bring_back(season: Season, day: date) -> None:
    """Undoes `cancel_evening`."""
    with changing_season(season):
        season.refresh_from_db(fields=["days_off"])
        if day.isoformat() in season.days_off:
            season.days_off.remove(day.isoformat())
            season.save(update_fields=["days_off"])
            _shift(season, freed=[day])


@transaction.atomic
def add_holiday(holiday: Holiday) -> None:
    holiday.save()
    for season in _running(holiday.club):
        with changing_season(season):
            days = [each.day for each in term.evenings_of(season) if holiday.covers(each.day)]
            _shift(season, without=[day for day in days if term.is_free(season, day)])


@transaction.atomic
def remove_holiday(holiday: Holiday) -> None:
    holiday.delete()
    for season in _running(holiday.club):
        with changing_season(season):
            days = takewhile(season.ends_on.__ge__, term.meeting_days(season, season.starts_on))
            _shift(season, freed=[day for day in days if holiday.covers(day)])


def skip_the_turn_of_the_year(club: Club) -> None:
    """What a club's first season offers, since hardly any meets then."""
    add_holiday(Holiday(club=club, first_day=date(2000, 12, 24), last_day=date(2001, 1, 1), every_year=True))


def _running(club: Club) -> list[Season]:
    return list(Season.objects.filter(league__club=club, closed_at=None, days_between__gt=0).order_by("pk"))


def _shift(season: Season, without: Collection[date] = (), freed: Collection[date] = ()) -> None:
    """Each evening takes the next of the days that remain, so a day that was set by hand stays a club day."""
    evenings = term.evenings_of(season)
    planned = [each for each in evenings if each.is_planned]
    if not planned:
        return
    last_begun = max((each.day for each in evenings if not each.is_planned), default=date.min)
    taken = [each.day for each in planned]
    ahead = [
        day for day in freed if day >= season.today and day > last_begun and not term.is_free(season, day)
    ]
    days = sorted([*(day for day in taken if day not in without), *set(ahead) - set(taken)])
    if days == sorted(taken):
        return
    days += islice(_days_after(season, max(taken)), max(0, len(planned) - len(days)))
    for evening, day in zip(sorted(planned, key=lambda each: each.day), days, strict=False):
        _move(season, evening, day - evening.day)
    fit_dates(season)


def _days_after(season: Season, last: date) -> Iterator[date]:
    return (day for day in term.meeting_days(season, season.starts_on) if day > last)


def _move(season: Season, evening: term.Evening, by: timedelta) -> None:
    def moved(moment: datetime) -> datetime:
        return moment.astimezone(season.club.zone) + by  # by the club's clock, also when summer time begins

    for sitting in evening.sittings if by else ():
        sitting.starts_at, sitting.deadline = (
            moved(sitting.starts_at),
            sitting.deadline and moved(sitting.deadline),
        )
        sitting.save(update_fields=["starts_at", "deadline"])
        sitting.attendances.update(can_come=None)  # their word was about another day
