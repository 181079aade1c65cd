"""A player's fixtures as a calendar. It leaves the site, so it names no other player."""

from collections.abc import Callable
from datetime import UTC, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from leagues.models import Attendance, CalendarFeed
from leagues.night import fixtures_of

LASTS = timedelta(hours=1)
KEPT_FOR = timedelta(days=365)


def working_feeds() -> QuerySet[CalendarFeed]:
    """Whoever had the old password or card could read the address, so it ends with them."""
    feeds = CalendarFeed.objects.filter(player__user__is_active=True)
    return feeds.exclude(player__user__locked_out_at__gte=F("made_at"))


def calendar_of(player: Player, full_address: Callable[[str], str]) -> bytes:
    from icalendar import Calendar, Event  # 3 MB that a server is spared until a calendar asks

    calendar = Calendar()
    calendar.add("prodid", "-//Monkey League//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _("Monkey League"))
    for attendance in fixtures_of(player).filter(round__starts_at__gte=timezone.now() - KEPT_FOR):
        if attendance.is_expected:
            event = Event()
            for name, value in _facts(attendance, full_address).items():
                event.add(name, value)
            calendar.add_component(event)
    return calendar.to_ical()


def _facts(attendance: Attendance, full_address: Callable[[str], str]) -> dict[str, object]:
    round_, season = attendance.round, attendance.round.season
    where = _("Bye") if attendance.status == Attendance.Status.BYE else str(attendance.fixture or "")
    return {
        "uid": f"round-{round_.pk}-{season.seed}@monkey-league",
        "dtstamp": timezone.now(),
        "dtstart": round_.starts_at.astimezone(UTC),
        "dtend": (round_.deadline or round_.starts_at + LASTS).astimezone(UTC),
        "summary": f"{season.league.name}: {round_}",
        "description": "\n".join(filter(None, [season.club.name, round_.game_label, where])),
        "url": full_address(round_.get_absolute_url()),
    }
