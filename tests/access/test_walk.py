"""Tries every route as every kind of visitor, once. Each test then reads all the answers."""

import base64
import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import product
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.db import connection
from django.urls import resolve
from icalendar import Calendar
from openpyxl import load_workbook

from clubs.models import Club
from games.live.routing import socket_urlpatterns
from stats.derived import rebuild
from tests.access.rules import (
    ALSO_IF_PUBLIC,
    BY_KEY,
    EVERYONE,
    MEMBERS,
    ON_A_TABLET,
    RULES,
    SOCKET_RULES,
    rule_name,
)
from tests.access.world import CHILD, CLUB, LEAGUE, routes, undone, wild

pytestmark = pytest.mark.django_db

OUTSIDERS = EVERYONE - MEMBERS
CHANGE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "?(?!django_session)(\w+)')


@dataclass(repr=False)
class Answer:
    route: str
    who: str
    method: str
    response: object
    changed: set

    def __repr__(self):
        return f"{self.method} {self.route} as {self.who}: {self.response.status_code}"

    @property
    def let_in(self):
        elsewhere = self.response.get("Location", "").startswith(("/accounts/login/?", "/admin/"))
        to_the_door = self.route in ON_A_TABLET.split() and self.response.get("Location") == "/tablet/"
        return self.response.status_code not in (401, 403, 404, 405) and not elsewhere and not to_the_door

    @cached_property
    def text(self):
        return self.response.content.decode(errors="replace")

    @cached_property
    def charts(self):
        found = re.findall(r'src="data:image/svg\+xml[^,"]*?(;base64)?,([^"]*)"', self.text)
        return [base64.b64decode(data).decode() if packed else unquote(data) for packed, data in found]

    def names(self, word):
        return word.lower() in f"{self.text} {self.charts} {self.response.headers}".lower()

    def is_a(self, kind):
        return kind in self.response.get("Content-Type", "")


def ask(world, route, who, method, **overrides):
    changed = set()

    def note(execute, sql, *rest):
        changed.update(CHANGE.findall(sql[:60]))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        response = world.ask(who, method, world.path(route, who, **overrides))
    return Answer(route.name, who, method, response, changed)


@pytest.fixture(scope="module")
def answers(world):
    found = []
    for route, method in product(routes(), ("get", "post")):
        for who in sorted(EVERYONE) if rule_name(route.name) in RULES else ():
            found.append(ask(world, route, who, method))
            if who == "anonymous" and found[-1].response.status_code == 405:
                break  # the method is refused before anyone is asked who they are
    return found


@pytest.fixture(scope="module")
def public_answers(world):
    """What someone outside gets once the club is public."""
    with undone():
        Club.objects.update(is_public=True)
        rebuild()
        return [ask(world, route, "rival", "get") for route in routes() if route.name in RULES]


@pytest.fixture(scope="module")
def all_answers(world, answers, public_answers):
    sheets = [route for route in routes() if "extension" in route.pattern]
    admin = [
        route for route in routes() if route.name.endswith(("_changelist", "_user_change", "admin:index"))
    ]
    return [
        *answers,
        *public_answers,
        *(ask(world, route, "owner", "get", extension="xlsx") for route in sheets),
        *(ask(world, route, "root", "get", object_id=world.member.user_id) for route in admin),
    ]


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert {rule_name(route.name) for route in routes()} == set(RULES)
    assert {pattern.name for pattern in socket_urlpatterns} == set(SOCKET_RULES)


def test_the_walk_reaches_the_routes_that_it_means_to(world):
    assert not [
        route
        for route in routes()
        if resolve(world.path(route, "owner")).view_name != route.name and not route.name.startswith("admin:")
    ]


def test_each_route_lets_in_those_whom_its_rule_names_and_nobody_else(answers):
    admitted = {answer.route: set() for answer in answers}
    for answer in answers:
        if answer.let_in:
            admitted[answer.route].add(answer.who)
    assert not {route: who for route, who in admitted.items() if who != RULES[rule_name(route)]}


def test_only_a_post_that_is_let_in_changes_anything(answers):
    assert not [
        (one, one.changed) for one in answers if one.changed and not (one.method == "post" and one.let_in)
    ]
    assert any(answer.changed for answer in answers)


def test_no_post_gets_past_the_check_for_forged_requests(world, answers):
    exempt = {
        route.name for route in routes() if getattr(resolve(world.path(route, "")).func, "csrf_exempt", 0)
    }
    assert not [one for one in answers if one.route in exempt and one.method == "post" and one.let_in]


def test_nothing_fails(all_answers):
    assert not [one for one in all_answers if one.response.status_code >= 500 and one.route != "healthz"]


def test_a_private_club_is_named_to_no_outsider(answers):
    outside = [one for one in answers if one.who in OUTSIDERS and one.route not in BY_KEY.split()]
    for word in (CLUB, CHILD, LEAGUE, "Nadia"):
        assert not [answer for answer in outside if answer.names(word)], word
        assert any(answer.names(word) for answer in answers if answer.who == "member")


def test_a_public_clubs_child_is_named_to_no_outsider(public_answers):
    assert not [one for one in public_answers if one.names(CHILD) and one.route not in BY_KEY.split()]
    assert sum(answer.names("Nadia") for answer in public_answers) > 5


def test_a_parents_link_names_its_child_and_nobody_else_whoever_opens_it(answers):
    pages = [one for one in answers if one.route == "parent" and one.method == "get"]
    assert {page.who for page in pages if page.names(CHILD)} == EVERYONE
    assert not [page for page in pages if any(map(page.names, ("Nadia", "Mira", "Olga", "Omar")))]


def test_only_organisers_are_shown_a_parents_link(world, all_answers):
    shown = {one.who for one in all_answers if one.route != "parent" and one.names(world.parent_link.key)}
    assert shown == {"organiser", "owner"}


def test_a_public_club_opens_only_its_results(public_answers):
    opened = {one.route for one in public_answers if one.let_in and "rival" not in RULES[one.route]}
    assert opened == set(ALSO_IF_PUBLIC.split())


def test_every_answer_has_the_policy(world, all_answers):
    static = world.ask("anonymous", "get", "/static/art/logo.svg")
    for response in [static, *(answer.response for answer in all_answers)]:
        policy = response["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert not re.search(r"unsafe-|https?:|\*", policy.replace("frame-ancestors *", ""))


def test_no_page_calls_a_third_party_or_needs_what_the_policy_forbids(all_answers):
    elsewhere = r"""(?:src|href|action|srcset|poster|hx-\w+)=["']?(?:https?:)?//(?!testserver)"""
    inline = r"<style|<[^<>]*\s(?:style|on[a-z]+)=|<script(?![^>]*(?:src=|application/json))"
    assert not [
        one for one in all_answers if one.is_a("html") and re.search(f"{elsewhere}|{inline}", one.text)
    ]
    for file in Path(settings.STATICFILES_DIRS[0]).rglob("*.*"):
        assert not re.search(r"https?://(?!www\.w3\.org/)", file.read_text(errors="replace")), file


def test_each_page_links_to_who_runs_the_site(all_answers):
    pages = [one for one in all_answers if one.is_a("html") and "<html" in one.text]
    assert len({page.route for page in pages}) > 50
    assert not {page.route for page in pages if 'href="/about/"' not in page.text}


def test_names_stay_text_in_pages_and_charts(all_answers):
    pages = [answer for answer in all_answers if answer.is_a("html")]
    assert not [page for page in pages if re.search(r"<x-x|&amp;lt;x-x", page.text)]
    assert len({page.route for page in pages if escape(wild(CHILD)) in page.text}) > 20
    charts = [ElementTree.fromstring(chart) for page in pages for chart in page.charts]
    assert not [node for chart in charts for node in chart.iter() if node.tag.endswith(("x-x", "script"))]
    assert any("<x-x>" in "".join(chart.itertext()) for chart in charts)


def test_names_stay_text_in_spreadsheets(all_answers):
    files = [csv.reader(io.StringIO(one.text, newline="")) for one in all_answers if one.is_a("csv")]
    cells = [cell for rows in files for row in rows for cell in row]
    assert not [cell for cell in cells if cell.startswith("=")]
    assert any(cell.endswith(wild(CHILD)) for cell in cells)
    books = [
        load_workbook(io.BytesIO(one.response.content)) for one in all_answers if one.is_a("spreadsheetml")
    ]
    cells = [cell for book in books for row in book.active for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f"]
    assert wild(CHILD) in [cell.value for cell in cells]


def test_names_stay_text_in_headers_and_calendars(all_answers):
    for answer in all_answers:
        assert not re.search("<x-x|\r|\n", "".join(map("".join, answer.response.items())), re.IGNORECASE), (
            answer
        )
    events = Calendar.from_ical(next(one.text for one in all_answers if one.is_a("calendar"))).events
    assert events
    for event in events:
        assert "X-X" not in event
        assert event["summary"].startswith(wild(LEAGUE))
