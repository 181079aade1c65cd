from leagues.models.cups import Cup, Heat
from leagues.models.holidays import Holiday
from leagues.models.imports import ImportChoices
from leagues.models.reports import Report
from leagues.models.rooms import KeptApart, Room, Station
from leagues.models.rounds import Attendance, AttendanceChange, CalendarFeed, Fixture, Round
from leagues.models.seasons import Adjustment, Entry, League, Season, Summary

__all__ = [
    "Adjustment",
    "Attendance",
    "AttendanceChange",
    "CalendarFeed",
    "Cup",
    "Entry",
    "Fixture",
    "Heat",
    "Holiday",
    "ImportChoices",
    "KeptApart",
    "League",
    "Report",
    "Room",
    "Round",
    "Season",
    "Station",
    "Summary",
]
