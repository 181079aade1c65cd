"""Who gets which language. tests/games/live/test_languages.py has the tables."""

import re
from datetime import UTC, date, datetime
from fractions import Fraction

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils.translation import gettext, override, pgettext

from accounts.dates import STYLES, written
from accounts.models import User
from clubs import children
from clubs.models import Club
from home.people.deleting import obstacle
from leagues import variants
from leagues.files.text import quoted
from leagues.models import CalendarFeed
from leagues.points import shown
from stats.charts.kinds import line_chart
from tests.support.clubs import tablet_client, tap_pin
from tests.support.leagues import owner_of, route, season_of
from tests.support.people import client_of, club_with, person

pytestmark = pytest.mark.django_db


def language_at(client, path="/", asking="en", **headers):
    response = client.get(path, headers={"Accept-Language": asking, **headers}, follow=True)
    [language] = re.findall(r'<html lang="([\w-]+)"', response.text)
    assert response["Content-Language"] == language
    return language


def choose(client, language, **more):
    return client.post(reverse("language"), {"language": language, **more})


def german(text):
    with override("de"):
        assert gettext(text) != text
        return gettext(text)


@pytest.mark.parametrize(
    ("asking", "gets"),
    [
        ("en-US,de;q=0.5", "en-gb"),
        ("de-AT", "de"),
        ("nl-BE,fr-BE;q=0.8", "nl"),
        ("fr-CH", "fr"),
        ("tr,en;q=0.3,de;q=0.7", "de"),
        ("ja", "en-gb"),
        ("*", "en-gb"),
        ("", "en-gb"),
        ("../;q=x", "en-gb"),
    ],
)
def test_a_page_follows_the_browser(client, asking, gets):
    assert language_at(client, asking=asking) == language_at(client, "/no-such-page/", asking) == gets
    assert {"Accept-Language", "Cookie"} <= set(client.get("/")["Vary"].split(", "))


def test_a_visitor_finds_their_language_by_its_own_name_and_comes_back(client):
    footer = client.get("/clubs/", headers={"Accept-Language": "de"}).text.partition("<footer")[2]
    assert all(name in footer for name in (reverse("language"), "English", "Français", "Nederlands"))
    page = client.get(reverse("language"), headers={"Referer": "http://testserver/clubs/?page=2"})
    assert choose(client, "fr", next=page.context["next"]).url == "/clubs/?page=2"
    assert language_at(client, asking="de") == "fr"
    assert choose(client, "tlh").status_code == 400
    assert choose(client, "", next="https://elsewhere.example/").url == "/"
    assert language_at(client, asking="de") == "de"


def test_an_accounts_choice_holds_on_every_device_and_is_in_its_download():
    mira = person()
    choose(client_of(mira), "nl")
    elsewhere = client_of(mira)
    assert language_at(elsewhere, asking="de") == "nl"
    assert elsewhere.get(reverse("account_data")).json()["account"]["language"] == "nl"
    User.objects.update(language="es")  # one that the site no longer has
    assert language_at(elsewhere, asking="de") == "de"


def test_a_tablet_speaks_the_clubs_language_and_a_childs_choice_ends_with_the_visit():
    club = club_with(person("Olga"), language="de")
    ada, ben = children.add_children(club, ["Ada", "Ben"])
    tablet = tablet_client(club)
    assert language_at(tablet, reverse("tablet"), "nl") == "de"
    tap_pin(tablet, ada)
    choose(tablet, "fr")
    assert language_at(tablet) == "fr"
    for card, language in ((ben, "de"), (ada, "fr")):
        tablet.post(reverse("tablet_done"))
        assert language_at(tablet) == "de"
        tap_pin(tablet, card)
        assert language_at(tablet) == language


def test_a_new_club_takes_its_founders_language_and_a_post_without_one_keeps_it():
    owner = client_of(person("Olga"))
    form = {"name": "Jungle", "time_zone": "UTC"}
    owner.post(reverse("club_new"), form, headers={"Accept-Language": "fr"})
    for more, language in (({}, "fr"), ({"language": "nl"}, "nl"), ({"language": "tlh"}, "nl")):
        owner.post(reverse("club_settings", args=["jungle"]), form | more)
        assert Club.objects.get().language == language


def test_printouts_and_the_projector_are_in_the_clubs_language():
    season = season_of(4)
    Club.objects.update(language="de")
    owner, standings = client_of(owner_of(season)), season.get_absolute_url()
    papers = [reverse(name, args=["jungle"]) for name in ("club_cards", "club_poster")]
    for path in (*papers, route("projector", season.pk), route("certificates", season.pk)):
        assert language_at(owner, path, "fr") == "de"
    assert language_at(owner, standings, "fr") == "fr"
    assert 'data-club-language="de"' in owner.get(standings).text
    assert language_at(owner, f"{standings}?printout=1", "fr") == "de"
    refresh = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{standings}?printout=1"}
    assert german("Points") in owner.get(standings, headers=refresh).text


@pytest.mark.parametrize(
    ("chosen", "of_club", "is_german"), [("de", "fr", 1), ("", "de", 1), ("en-gb", "de", 0)]
)
def test_a_calendar_is_in_its_owners_language_or_else_the_clubs(chosen, of_club, is_german):
    season = season_of(4)
    Club.objects.update(language=of_club)
    User.objects.update(language=chosen)
    feed = CalendarFeed.objects.create(player=season.entries.earliest("pk").player)
    text = Client().get(feed.get_absolute_url(), headers={"Accept-Language": "nl"}).text
    assert ("Runde 1" in text, "Round 1" in text) == (is_german, not is_german)


@pytest.mark.parametrize(("chosen", "asking"), [("de", "en"), ("", "de")])
def test_a_mail_is_in_its_readers_language_or_else_the_browsers(client, settings, chosen, asking):
    settings.EMAIL_URL = "smtp://localhost"
    person()
    User.objects.update(email="mira@example.org", language=chosen)
    form = {"email": "mira@example.org"}
    client.post(reverse("account_reset_password"), form, headers={"Accept-Language": asking})
    [message] = mail.outbox
    assert message.subject.endswith(german("Choose a new password"))


@pytest.mark.parametrize(("language", "sunday"), [("de", "So"), ("fr", "dim"), ("nl", "zo")])
def test_sunday_is_not_called_after_the_sun_on_a_card(language, sunday):
    with override(language):
        assert re.findall(r"\w+", written(date(2026, 12, 27), "weekday"))[0] == sunday


def test_french_puts_a_space_before_the_colon_of_a_variant():
    assert variants.label("dance", "classic") == "Monkeys' Dance: Classic"
    with override("fr"):
        assert variants.label("dance", "classic") == "Le roi Zongo\u00a0: Classique"


def test_a_seasons_name_has_the_readers_colon():
    season = season_of(4)
    assert str(season) == f"{season.league.name}: {season.name}"
    with override("fr"):
        assert str(season) == f"{season.league.name}\u00a0: {season.name}"


@pytest.mark.parametrize(
    ("language", "marks"), [("en-gb", "“%s”"), ("de", "„%s“"), ("fr", "«\u00a0%s\u00a0»"), ("nl", "‘%s’")]
)
def test_cells_and_names_are_in_the_readers_quotation_marks(language, marks):
    mira = person()
    club = club_with(mira, person("Pip"))
    with override(language):
        assert quoted("100%") == marks % "100%"
        assert quoted("a" * 61) == marks % ("a" * 60 + "…")
        assert marks % club.name in obstacle(mira)


@pytest.mark.parametrize(
    ("language", "day", "style", "expected"),
    [
        ("fr", 1, "long date", "1er janvier 2026"),
        ("fr", 1, "weekday", "jeu. 1er jan."),
        ("fr", 1, "month", "jan. 2026"),
        ("fr", 21, "long day", "21 janvier"),
        ("de", 1, "date", "1. Jan. 2026"),
        ("nl", 1, "long day", "1 januari"),
        ("en-gb", 1, "date", "1 Jan 2026"),
    ],
)
def test_only_french_marks_the_first_of_a_month(language, day, style, expected):
    with override(language):
        assert written(date(2026, 1, day), style) == expected


def test_the_german_way_home_does_not_read_as_starting_a_game():
    with override("de"):
        assert pgettext("the way to the front page", "Home") == "Startseite"


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_french_and_dutch_write_their_months_in_lower_case(language):
    with override(language):
        for style in STYLES.keys() - {"time"}:
            assert written(datetime(2026, 10, 4, 16, tzinfo=UTC), style).islower()


def test_numbers_and_dates_follow_the_language():
    def figures():
        chart = line_chart("", {"Mira": [(date(2026, 10, 3), 1.25)]}, "", "", "")
        return [shown(Fraction(-15, 2)), *chart.rows[0]]

    assert figures() == ["−7.5", "3 Oct 2026", "1.25"]
    with override("de"):
        assert figures() == ["−7,5", "3. Okt. 2026", "1,25"]
