import pytest
from icalendar import Calendar

from leagues.feeds import calendar_of
from tests.support.people import client_of, person

pytestmark = pytest.mark.django_db


def test_a_feed_without_fixtures_has_the_one_component_that_rfc_5545_asks_for():
    calendar = Calendar.from_ical(calendar_of(person(), str))
    assert {"PRODID", "VERSION"} <= set(calendar)
    [zone] = calendar.subcomponents
    [rule] = zone.subcomponents
    assert (zone.name, zone["TZID"], rule.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(rule)


@pytest.mark.parametrize(
    ("host", "is_warned"),
    [
        *((host, True) for host in ("localhost:8000", "10.20.3.7:8000", "[fd00::1]", "olga.local", "olga")),
        ("monkeys.example.org", False),
    ],
)
def test_the_page_says_when_google_and_outlook_cannot_reach_the_address(settings, host, is_warned):
    settings.ALLOWED_HOSTS = ["*"]
    page = client_of(person()).post("/calendar/", follow=True, headers={"Host": host}).text
    assert ("Google Calendar and Outlook cannot reach" in page) == is_warned
    assert ("Download the dates" in page) == is_warned
