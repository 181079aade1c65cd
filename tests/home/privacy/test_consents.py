from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.translation import get_language

from accounts import site_name
from accounts.models import Player, SiteDetails
from clubs import members
from clubs.models import Club
from home.merging.actions import merge_or_ask
from home.people.deleting import delete_person
from home.people.export import data_of
from home.privacy.audit import faults_of_consents
from tests.support.people import client_of

MAY, JUNE = date(2024, 5, 6), date(2024, 6, 7)


def noted(jungle):
    return dict(jungle.club.memberships.exclude(consent_on=None).values_list("player", "consent_on"))


def note(jungle, *players, on=MAY, **more):
    signed = [player.pk for player in players]
    return jungle.post(jungle.organiser, "club_consents", signed=signed, signed_on=on, **more)


def test_a_class_is_noted_in_one_post_and_shown_in_few_queries(jungle):
    def look():
        with CaptureQueriesContext(connection) as queries:
            return organiser.get(jungle.url("club_consents")).text, len(queries)

    organiser = client_of(jungle.organiser)
    _, for_a_few = look()
    children = members.add_names(jungle.club, [f"Child {number}" for number in range(22)])
    note(jungle, *children)
    assert noted(jungle) == {child.pk: MAY for child in children}
    page, for_a_class = look()
    assert "2 slips missing" in page
    assert for_a_class == for_a_few


def test_a_date_stays_until_it_is_corrected_or_the_tick_is_cleared(jungle):
    child, name = jungle.child, jungle.name
    note(jungle, child)
    note(jungle, child, name, on=JUNE)
    assert noted(jungle) == {child.pk: MAY, name.pk: JUNE}
    note(jungle, child, **{f"day_{child.pk}": JUNE})
    assert noted(jungle) == {child.pk: JUNE}


def test_two_organisers_do_not_undo_each_other(jungle):
    opened = client_of(jungle.owner).get(jungle.url("club_consents")).context["form"]["opened_with"].value()
    note(jungle, jungle.child)
    members.remove(jungle.membership(jungle.member), jungle.owner)
    note(jungle, jungle.name, jungle.member, on=JUNE, opened_with=opened)
    assert noted(jungle) == {jungle.child.pk: MAY, jungle.name.pk: JUNE}


@pytest.mark.parametrize(
    ("day", "cause"),
    [("2999-01-01", "still to come"), ("0024-05-06", "Check the year"), ("", "Give the date")],
)
def test_a_bad_date_is_named_and_the_ticks_are_kept(jungle, day, cause):
    page = note(jungle, jungle.child, on=day).text
    assert cause in page
    assert f'value="{jungle.child.pk}" checked' in page
    assert not noted(jungle)


def test_a_tick_for_another_clubs_member_does_nothing(jungle):
    note(jungle, jungle.rival)
    assert jungle.other_club.memberships.get().consent_on is None


def test_a_consent_follows_a_merge_is_in_the_download_and_goes_with_the_child(jungle):
    note(jungle, jungle.name)
    merge_or_ask(jungle.membership(jungle.name), jungle.membership(jungle.child), jungle.owner)
    assert [club["consent_on"] for club in data_of(jungle.child)["clubs"]] == [MAY]
    delete_person(jungle.child)
    assert not noted(jungle)
    assert faults_of_consents() == []


def test_verify_finds_a_consent_that_outlived_its_child(jungle):
    note(jungle, jungle.name)
    Player.objects.filter(pk=jungle.name.pk).update(kind=Player.Kind.DELETED)
    [fault] = faults_of_consents()
    assert f"Player {jungle.name.pk} " in fault


def test_the_letter_says_what_holds_for_this_club_and_this_site(jungle, settings):
    def letter():
        return client_of(jungle.organiser).get(jungle.url("club_letter")).text

    before = ("They are not public", "Until an organiser deletes", "cannot say yet", "print the details")
    after = ("Our club is public", "about 6 months after", "Oak School", "https://oak.example/privacy/")
    page = letter()
    assert [words for words in before + after if words in page] == list(before)
    Club.objects.update(is_public=True, delete_leavers_after=6)
    SiteDetails.store(run_by="Oak School", contact="01234")
    settings.SITE_URL = "https://oak.example"
    page = letter()
    assert [words for words in before + after if words in page] == list(after)


def test_the_letter_is_in_the_clubs_language_and_its_buttons_in_the_organisers(jungle, monkeypatch):
    monkeypatch.setattr(site_name, "shown", lambda may_query: f"[{get_language()}]")
    Club.objects.update(language="de")
    page = client_of(jungle.organiser).get(jungle.url("club_letter")).text
    around, _, letter = page.partition('<article class="letter prose" lang="de">')
    assert ("[en-gb]" in around, "[de]" in around) == (True, False)
    assert ("[en-gb]" in letter, "[de]" in letter) == (False, True)
