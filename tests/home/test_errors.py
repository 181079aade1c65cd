import sqlite3

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from tests.support.clubs import Jungle
from tests.support.people import PASSWORD, client_of, person

pytestmark = pytest.mark.django_db


def assert_says(response, status, words):
    assert (response.status_code, words in response.text) == (status, True)
    assert "Front page" in response.text


def test_each_refusal_has_a_page_with_a_way_on(client, settings):
    jungle = Jungle()
    assert_says(client.get("/no/such/page/"), 404, "does not exist")
    assert_says(client_of(jungle.member).get(jungle.url("club_settings")), 403, "may not open")
    assert_says(Client(enforce_csrf_checks=True).post(reverse("account_login")), 403, "reload the page")
    settings.ALLOWED_HOSTS = ["monkeys.example.org"]
    assert_says(client.get("/"), 400, "not this site’s")


def failing_with(error, statement=""):
    def fail(execute, sql, *rest):
        if sql.startswith(statement):
            raise error
        return execute(sql, *rest)

    return connection.execute_wrapper(fail)


def test_a_bug_gets_a_page_that_shows_nothing_of_it():
    client = client_of(person())
    client.raise_request_exception = False
    with failing_with(ZeroDivisionError("inner workings")):
        response = client.get("/")
    assert_says(response, 500, "our fault")
    assert "inner workings" not in response.text


def full_disk():
    """As SQLite itself reports it."""
    small = sqlite3.connect(":memory:")
    small.execute("PRAGMA max_page_count = 1")
    with pytest.raises(OperationalError) as full:  # noqa: PT012
        try:
            small.execute("CREATE TABLE one_too_many (a)")
        except sqlite3.OperationalError as error:
            raise OperationalError(*error.args) from error
    return full.value


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("error", "words"),
    [(full_disk, "disk is full"), (lambda: OperationalError("database is locked"), "database is busy")],
)
def test_what_cannot_be_saved_says_why_and_can_be_sent_again(error, words):
    client = client_of(person("Mira"))
    client.raise_request_exception = False
    with failing_with(error(), "UPDATE"):
        assert_says(client.post(reverse("profile"), {"name": "Mimi"}), 503, words)
    client.post(reverse("profile"), {"name": "Mimi"})
    assert Player.objects.get().name == "Mimi"


@pytest.mark.django_db(transaction=True)
def test_a_session_that_cannot_be_saved_is_no_bad_request():
    person("Mira")
    with failing_with(full_disk(), f'UPDATE "{Session._meta.db_table}"'):
        response = Client().post(reverse("account_login"), {"login": "Mira", "password": PASSWORD})
    assert_says(response, 503, "disk is full")


def test_a_database_that_cannot_tell_a_persons_language_leaves_the_browsers(monkeypatch):
    def locked(request):
        raise OperationalError("database is locked")

    monkeypatch.setattr("home.languages.language_of", locked)
    response = Client(raise_request_exception=False).get("/", headers={"Accept-Language": "de"})
    assert (response.status_code, '<html lang="de"' in response.text) == (503, True)
