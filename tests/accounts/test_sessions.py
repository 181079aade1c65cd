import pytest
from django.contrib.sessions.backends import db

from accounts.players import viewer_with_cookies
from accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db

WITH_NUL = r'sessionid="abcdefgh\000"'


def test_a_cookie_that_spells_a_nul_is_no_session_on_a_socket(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert viewer_with_cookies(WITH_NUL) is None


def test_nor_is_it_on_a_page(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get("/accounts/profile/", headers={"Cookie": WITH_NUL}).status_code == 302


def test_a_session_that_django_stored_still_opens():
    old = db.SessionStore()
    old["guest"] = 7
    old.save()
    assert SessionStore(old.session_key)["guest"] == 7
