"""Finds the models with personal data by itself, and holds the privacy page and the download to them."""

import re
from datetime import UTC, date, datetime
from html import escape

import pytest
from django.apps import apps
from django.db import connection, models
from django.test import Client
from django.test.utils import CaptureQueriesContext, isolate_apps

from accounts.models import Player, SiteDetails, User
from clubs.models import Club, Membership
from home.people.export import data_of
from home.privacy.stored import topics
from tests.support.matches import play_to_end, started
from tests.support.people import client_of

# A model can hold a name without pointing to a person, so it counts as personal until it is listed here.
ABOUT_NOBODY = """accounts.SiteDetails home.SignupRule clubs.Club games.DanceRoom games.Heartbeat
    leagues.League leagues.Season leagues.Round leagues.Round_out_of_order leagues.Cup leagues.Room
    leagues.Station leagues.Holiday leagues.ImportChoices stats.Ledger stats.TableTally
    auth.Group auth.Group_permissions auth.Permission contenttypes.ContentType"""

NOT_IN_THE_DOWNLOAD = {
    "sessions.Session": "its key logs in",
    "account.EmailConfirmation": "a key, and the site confirms no address",
    "games.FormerLinks": "a table's keys",
    "accounts.User_groups": "the site gives none",
    "accounts.User_user_permissions": "the site gives none",
    "leagues.Summary": "a stored copy of what follows from the results",
    "leagues.Heat": "a cup's bracket, which points to tables and not to people",
}
COLUMNS_NOT_IN_THE_DOWNLOAD = {
    "User.password": "a secret",
    "User.session_generation": "a counter that ends sessions",
    "User.is_staff": "the same as is_superuser",
    "Player.access_changed_at": "a signal to open sockets",
    "Player.bot_level": "only bots have one",
}


def every_model():
    return apps.get_models(include_auto_created=True)


def points_to_a_person(model):
    return any(field.related_model in (Player, User, Membership) for field in model._meta.concrete_fields)


def is_personal(model):
    return points_to_a_person(model) or model._meta.label not in ABOUT_NOBODY.split()


def missing_from_the_page(found):
    told = {label for topic in topics() for label in topic.models.split()}
    return {model._meta.label for model in found if is_personal(model)} - told


def test_each_model_with_personal_data_is_told_of_on_the_page(db):
    assert not missing_from_the_page(every_model()), (
        "Name it in home/privacy/stored.py, and say what it holds."
    )
    page = Client().get("/privacy/").text
    for topic in topics():
        assert escape(topic.what) in page
        assert escape(topic.seen_by) in page


def test_the_lists_name_only_models_that_exist():
    named = {*" ".join([ABOUT_NOBODY, *(topic.models for topic in topics())]).split(), *NOT_IN_THE_DOWNLOAD}
    assert named == {model._meta.label for model in every_model()}


@isolate_apps("home")
def test_a_new_model_is_found():
    class Allergy(models.Model):  # noqa: DJ008
        class Meta:
            app_label = "home"

    assert missing_from_the_page([Allergy]) == {"home.Allergy"}


def test_the_download_reads_each_model_with_personal_data(jungle, clock):
    play_to_end(started([jungle.child, jungle.member], club=jungle.club), clock)
    with CaptureQueriesContext(connection) as queries:
        data_of(Player.objects.get(pk=jungle.child.pk))
    read = set(re.findall(r'(?:FROM|JOIN) "(\w+)"', " ".join(query["sql"] for query in queries)))
    unread = {
        each._meta.label for each in every_model() if is_personal(each) and each._meta.db_table not in read
    }
    assert unread == set(NOT_IN_THE_DOWNLOAD), "Add it to home/people/export.py."


def another_value(field, value):
    if isinstance(field, models.DateTimeField):
        return datetime(2001, 2, 3, tzinfo=UTC)
    if isinstance(field, models.DateField):
        return date(2001, 2, 3)
    if isinstance(field, models.BooleanField):
        return not value
    return int(not value) if isinstance(field, models.IntegerField) else "x"


def test_each_column_of_a_person_shows_in_the_download(jungle):
    def download():
        return data_of(Player.objects.get(pk=jungle.member.pk)) | {"made_at": None}

    unseen, before = set(), download()
    for row in (jungle.member, jungle.member.user, jungle.membership(jungle.member)):
        for field in row._meta.concrete_fields:
            if not field.is_relation and not field.primary_key:
                value = another_value(field, getattr(row, field.name))
                type(row).objects.filter(pk=row.pk).update(**{field.name: value})
                before, earlier = download(), before
                if before == earlier:
                    unseen.add(f"{type(row).__name__}.{field.name}")
    assert unseen == set(COLUMNS_NOT_IN_THE_DOWNLOAD)


@pytest.mark.django_db
def test_the_page_gives_the_times_that_are_set(jungle, settings):
    before = ("Jungle</bdi> has set no such time", "Guests are not deleted")
    after = ("Jungle</bdi> does so after about 3 months", "about 12 months away", "keeps the last 9")
    page = client_of(jungle.child).get("/privacy/").text
    assert [words for words in before + after if words in page] == list(before)
    Club.objects.update(delete_leavers_after=3)
    SiteDetails.store(delete_guests_after=12)
    settings.DAILY_BACKUPS = 9
    page = client_of(jungle.child).get("/privacy/").text
    assert [words for words in before + after if words in page] == list(after)
