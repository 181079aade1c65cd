import json

from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.support.clubs import Jungle
from tests.support.matches import started
from tests.support.people import PASSWORD, person, site_owner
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
    page.get_by_role("link", name="Your site").click()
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


def test_a_guest_logs_in_in_the_middle_of_a_match_and_keeps_the_seat(visit):
    person("Mira O'Neil")
    page = visit()
    page.locator(f"form[action='{reverse('play_now', args=['coco'])}'] button").first.click()
    page.wait_for_url(lambda url: Match.objects.exists() and Match.objects.get().key in url)
    table = page.url
    page.goto(reverse("account_signup"))
    page.get_by_role("link", name="Have an account? Log in").click()
    page.get_by_label("Name").fill("Mira O’Neil")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text("Bring 1 match along.")).to_be_visible()
    check_page(page, "guest-matches")
    page.get_by_role("button", name="Yes, that was me").click()
    expect(page.get_by_text("They are yours now.")).to_be_visible()
    page.goto(table)
    expect(page.get_by_text("Mira O'Neil").first).to_be_attached()
    shoot(page, "guest-seat")
