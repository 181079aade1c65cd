"""Throws arbitrary input at every form and query string that the site's own pages offer."""

import os
import unicodedata
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.urls import Resolver404, resolve
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from accounts.names import LONGEST_FOLDED
from tests.access.rules import RULES
from tests.access.world import routes

pytestmark = pytest.mark.django_db

EXAMPLES = int(os.environ.get("MONKEY_EXAMPLES", 5))  # for each form
SEED = int(os.environ.get("MONKEY_SEED", 1))
HUGE = "9" * 30
AWKWARD = [
    *("", " ", "\x00", "a\x00b", "\r\n", "²", "٣", "ß" * 40, "x" * 5000, "%", "{0}%s", "//", "http://["),
    *("-1", "0", "1", "0.001", "32768", "2147483648", str(2**63), HUGE, f"-{HUGE}", "9" * 5000),
    *(
        "nan",
        "inf",
        "1e999",
        "1/0",
        "0000-00-00",
        "0001-01-01",
        "9999-12-31",
        "2026-02-30",
        "9999-12",
        "0000",
    ),
    *("0001-01-01T00:00", "9999-12-31T23:59", "24:60"),
]
VALUES = st.one_of(
    st.sampled_from(AWKWARD), st.sampled_from(AWKWARD), st.text(max_size=30), st.integers().map(str)
)
# What no link or form shows, though the views read it.
QUERY = "page size next invitation club season player opponent game variant period by move seat since until"
ALWAYS = ["\x00", HUGE, "²", "9999-12-31", "0001-01-01"]


class Forms(HTMLParser):
    """Each form of a page, and each link with a query, as method, address and fields filled in soundly."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.found, self.fields, self.select = path, [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name = has.get("name")
        if tag == "form":
            self.fields = {}
            self.method = "post" if "hx-post" in has else has.get("method", "get")
            self._add(self.method, has.get("action") or has.get("hx-post") or "", self.fields)
        elif tag == "a" and "?" in has.get("href", ""):
            self._add("get", has["href"].partition("?")[0], parse_qs(urlsplit(has["href"]).query))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in has or not any(self.fields.get(self.select, []))):
            self.fields[self.select] = [has.get("value") or ""]
        elif tag in ("input", "textarea", "button") and name and name != "csrfmiddlewaretoken":
            values = self.fields.setdefault(name, [])
            if has.get("type") not in ("checkbox", "radio") or "checked" in has or "required" in has:
                values.append(has.get("value") or ("Kiki banana" if "required" in has else ""))
        if "formaction" in has:
            self._add(self.method, has["formaction"], self.fields)

    def _add(self, method, address, fields):
        self.found.append((method.lower(), urljoin(self.path, address), fields))


@pytest.fixture(scope="module")
def forms(world):
    """The fullest form for each route and method, with who may send it."""
    found = {}
    for route in routes():
        admitted = RULES.get(route.name, set()) if not route.name.startswith("admin:") else {"root"}
        for who in [who for who in ("anonymous", "owner", "member", "root") if who in admitted][:2]:
            path = world.path(route, who)
            page = world.ask(who, "get", path)
            html = page.text if "html" in page.get("Content-Type", "") else ""
            offered = Forms(path, html).found
            if page.status_code == 200:
                offered.append(("query", path, {name: [] for name in QUERY.split()}))
            for method, address, fields in offered:
                with suppress(Resolver404):
                    key = resolve(urlsplit(address).path).view_name, method
                    if len(fields) > len(found.get(key, ((),))[-1]):
                        found[key] = who, "post" if method == "post" else "get", address, fields
    return found


def send(world, faults, who, method, path, data):
    answer = world.ask(who, method, path, data)
    if answer.status_code >= 500 and path != "/healthz":
        faults.setdefault(
            (method, path[:80], repr(answer.exc_info and answer.exc_info[1])[:90]), repr(data)[:200]
        )


def test_the_pages_offer_the_forms_that_matter(forms):
    posted = {route for route, method in forms if method == "post"}
    assert posted >= {"account_signup", "new_table", "leagues:new_league", "leagues:correct", "club_member"}
    assert len(posted) > 35


def throw_at(world, faults, who, method, path, fields):
    """One or two fields at a time, so that the rest of the form lets the input through."""

    @seed(f"{SEED} {sorted(fields)}")
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.dictionaries(st.sampled_from(sorted(fields)), VALUES, min_size=1, max_size=2))
    def throw(changes):
        send(world, faults, who, method, path, fields | changes)

    throw()


def test_no_form_fails_on_arbitrary_input(world, forms):
    faults = {}
    for (_route, kind), form in forms.items():
        if kind != "query" or form[2].startswith("/api/v1/"):
            throw_at(world, faults, *form)
    assert not faults, "\n".join(map(str, faults.items()))


def test_no_page_fails_on_the_likeliest_bad_values(world, forms):
    faults = {}
    for (_route, kind), (who, method, path, fields) in forms.items():
        for value in ALWAYS[:2] if kind == "query" else ALWAYS:
            send(world, faults, who, method, path, dict.fromkeys(fields, value))
    assert not faults, "\n".join(map(str, faults.items()))


def test_no_address_fails_on_a_huge_number_or_a_nul(world):
    faults = {}
    numbers = ("pk", "id", "player_id", "season_id", "league", "object_id")
    for route in routes():
        who = (
            "root"
            if route.name.startswith("admin:")
            else "member"
            if "tables/<slug" in route.pattern
            else "owner"
        )
        for changes in [
            *({name: HUGE} for name in numbers),
            {"object_id": "%00"},
            {"key": "%00"},
            {"uidb36": HUGE},
        ]:
            if (path := world.path(route, who, **changes)) != world.path(route, who):
                for method in ("get", "post"):
                    send(world, faults, who, method, path, None)
    assert not faults, "\n".join(map(str, faults.items()))


def test_no_form_normalises_text_before_checking_its_length(world, forms, monkeypatch):
    def normalize(form, text, usual=unicodedata.normalize):
        assert len(text) <= LONGEST_FOLDED
        return usual(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    faults = {}
    for who, method, path, fields in forms.values():
        send(world, faults, who, method, path, dict.fromkeys(fields, "é" * 2 * LONGEST_FOLDED))
    assert not faults, "\n".join(map(str, faults.items()))
