"""A player's fixtures as a calendar. It leaves the site, so it names no other player."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import site_name
from accounts.languages import labelled
from accounts.models import Player
from games.labels import GAME_NAMES
from leagues.models import Attendance, CalendarFeed
from leagues.night import fixtures_of

LASTS = timedelta(hours=1)
KEPT_FOR = timedelta(days=365)

_UTC_ZONE = """\
BEGIN:VTIMEZONE
TZID:UTC
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0000
TZOFFSETTO:+0000
END:STANDARD
END:VTIMEZONE
"""


def working_feeds() -> QuerySet[CalendarFeed]:
    """Whoever had the old password or card could read the address, so it ends with them."""
    feeds = CalendarFeed.objects.filter(player__user__is_active=True)
    return feeds.exclude(player__user__locked_out_at__gte=F("made_at"))


def is_on_the_internet(address: str) -> bool:
    """Google and Outlook fetch a feed from their own servers, and not from the player's device."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".lan", ".internal", ".home.arpa"))


def calendar_of(player: Player, full_address: Callable[[str], str]) -> bytes:
    from icalendar import Calendar, Event, Timezone  # 3 MB that a server is spared until a calendar asks

    calendar = Calendar()
    calendar.add("prodid", "-//Monkey League//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", site_name.shown())
    evenings = defaultdict(list)
    for attendance in fixtures_of(player).filter(round__starts_at__gte=timezone.now() - KEPT_FOR):
        if attendance.is_expected:
            evenings[attendance.round.season_id, attendance.round.evening].append(attendance)
    for sittings in evenings.values():
        event = Event()
        for name, value in _facts(sittings, full_address).items():
            event.add(name, value)
        calendar.add_component(event)
    if not evenings:  # RFC 5545 asks for one component at least, and this one shows nowhere
        calendar.add_component(Timezone.from_ical(_UTC_ZONE))
    return calendar.to_ical()


def _facts(sittings: list[Attendance], full_address: Callable[[str], str]) -> dict[str, object]:
    """One event for an evening, however many sittings it has."""
    first, last = sittings[0].round, sittings[-1].round
    season, club = first.season, first.season.club
    if season.has_stations:
        uid, ends_at = (
            f"evening-{season.pk}-{first.evening}",
            last.starts_at + timedelta(minutes=season.match_minutes),
        )
        title, lines = _("Evening %(number)d") % {"number": first.evening}, list(map(_sitting, sittings))
    else:
        uid, ends_at = f"round-{first.pk}", first.deadline or first.starts_at + LASTS
        title, lines = str(first), [first.game_label, _where(sittings[0])]
    return {
        "uid": f"{uid}-{season.seed}@monkey-league",
        "dtstamp": timezone.now(),
        "dtstart": first.starts_at.astimezone(UTC),
        "dtend": ends_at.astimezone(UTC),
        "summary": labelled(season.league.name, title),
        "description": "\n".join(filter(None, [club.name, *lines, club.notice])),
        "url": full_address(first.get_absolute_url()),
        **({"location": club.place} if club.place else {}),
    }


def _sitting(attendance: Attendance) -> str:
    game = f" ({GAME_NAMES[attendance.fixture.game]})" if attendance.fixture else ""
    return f"{attendance.round.sitting}. {_where(attendance)}{game}" if _where(attendance) else ""


def _where(attendance: Attendance) -> str:
    if attendance.status == Attendance.Status.BYE:
        return _("Waiting") if attendance.is_waiting else _("Bye")
    return str(attendance.fixture or "")
