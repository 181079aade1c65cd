import json

from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from tests.support.clubs import Jungle
from tests.support.matches import started
from tests.support.people import PASSWORD, site_owner
from tests.support.screens import DESKTOP, check_page, shoot


def test_a_person_takes_their_data_and_goes_and_an_organiser_deletes_a_child(visit):
    jungle = Jungle()
    page = visit(jungle.member, reverse("profile"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["player"]["name"] == "Mira"
    shoot(page, "own-data")
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_label("Yes, delete it for good").check()
    check_page(page, "delete-own")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()

    page = visit(jungle.organiser, jungle.url("club_member", jungle.child), DESKTOP)
    page.get_by_role("link", name="Delete for good").click()
    page.get_by_label("Yes, delete it for good").check()
    check_page(page, "delete-child")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Their results stay, without the name")).to_be_visible()
    assert not User.objects.filter(pk__in=[jungle.member.user_id, jungle.child.user_id])


def test_the_owner_suspends_a_user_in_the_admin(visit):
    # One test for the admin: the server caches ids of content types, which change from test to test.
    jungle = Jungle()
    started([jungle.child, jungle.organiser])
    page = visit(site_owner(), reverse("profile"))
    page.get_by_role("link", name="Manage the site").click()
    check_page(page, "admin")
    page.get_by_role("link", name="Users").click()
    page.get_by_role("link", name="mira", exact=True).click()
    page.get_by_label("May log in").uncheck()
    check_page(page, "admin-user")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    assert not User.objects.get(username="mira").is_active
    page.goto(reverse("admin:games_match_changelist"))
    check_page(page, "admin-matches")
    page.set_viewport_size(DESKTOP)
    page.goto(reverse("admin:accounts_user_changelist"))
    check_page(page, "admin-users")
