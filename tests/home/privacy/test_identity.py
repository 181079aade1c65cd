import pytest
from django.core import mail
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import site_name
from accounts.models import SiteDetails, User
from games.live import hub
from tests.support.people import client_of, person, site_owner

pytestmark = pytest.mark.django_db

DETAILS = "/site/details/"
TYPED = {"name": "Oak & <Ash>", "run_by": "Oak School", "contact": "1 Elm Road\r\noffice@example.org"}


@pytest.fixture
def owner():
    return client_of(site_owner())


def test_the_name_stands_in_titles_printouts_and_the_admin(owner, jungle):
    assert "· Monkey League</title>" in Client().get("/").text
    assert owner.post(DETAILS, TYPED).url == "/about/"
    organiser = client_of(jungle.organiser)
    for page in (Client().get("/"), owner.get("/admin/"), organiser.get(jungle.url("club_letter"))):
        assert "Oak &amp; &lt;Ash&gt;</title>" in page.text
        assert "Monkey League" not in page.text
    card = organiser.get(jungle.url("club_cards")).text.partition('class="login-card"')[2]
    assert "Oak &amp; &lt;Ash&gt;" in card
    owner.post(DETAILS, {})
    assert "· Monkey League</title>" in Client().get("/").text


def test_a_long_name_is_set_smaller_and_stays_text(owner):
    assert 'class="long"' not in Client().get("/about/").text
    owner.post(DETAILS, {"name": "Oak & <Ash> Primary School Games Club"})
    assert 'class="long">Oak &amp; &lt;Ash&gt; Primary' in Client().get("/about/").text


def test_the_name_stands_in_mails_on_one_line(owner, settings):
    settings.EMAIL_URL = "smtp://localhost"
    User.objects.filter(player=person()).update(email="mira@example.org")
    owner.post(DETAILS, {"name": "Oak & Ash\r\nBcc: x"})
    Client().post(reverse("account_reset_password"), {"email": "mira@example.org"})
    [sent] = mail.outbox
    assert sent.subject == "Oak & Ash Bcc: x: Choose a new password"
    assert "Oak & Ash" in sent.body


def test_the_legal_text_stays_text_and_follows_the_language(owner, settings):
    settings.LANGUAGES, settings.USE_I18N = [("en-gb", "English"), ("de", "Deutsch")], True
    owner.post(DETAILS, TYPED | {"legal_de": "<b>Impressum</b>\r\n{{ 7 }}"})
    page = Client().get("/about/").text
    assert '<div lang="de" dir="auto"><p>&lt;b&gt;Impressum&lt;/b&gt;<br>{{ 7 }}</p>' in page
    assert "1 Elm Road<br>office@example.org" in page
    owner.post(DETAILS, TYPED | {"legal_de": "Impressum", "legal_en-gb": "Our terms"})
    assert "Our terms" in Client().get("/about/").text
    german = Client().get("/about/", headers={"Accept-Language": "de"}).text
    assert "<p>Impressum</p>" in german
    assert "Our terms" not in german


def test_a_name_that_is_too_long_loses_nothing(owner):
    page = owner.post(DETAILS, TYPED | {"name": "x" * 41, "legal_en-gb": "Our terms"})
    assert list(page.context["form"].errors) == ["name"]
    assert "Our terms" in page.text
    assert not SiteDetails.objects.exists()


def test_only_a_workers_first_page_asks_for_the_name():
    SiteDetails.store(name="Oak")
    site_name.forget()
    with CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            assert "· Oak</title>" in Client().get(reverse("account_login")).text
    assert sum("sitedetails" in query["sql"] for query in queries) == 1


def test_a_page_for_a_fault_asks_nothing(django_assert_num_queries):
    site_name.forget()
    with django_assert_num_queries(0):
        assert "Monkey League" in render_to_string("500.html")


def test_the_other_workers_are_told(owner, monkeypatch):
    told = []
    monkeypatch.setattr(hub, "announce", told.append)
    owner.post(DETAILS, TYPED)
    assert told == [site_name.TOPIC]
