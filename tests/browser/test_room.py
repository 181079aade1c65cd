from playwright.sync_api import expect

from leagues.models import Season
from tests.support.leagues import accounts
from tests.support.people import club_with
from tests.support.screens import check_page


def test_the_first_steps_lead_through_the_room_to_a_season_of_evenings(visit):
    owner = accounts(1, "owner")[0]
    club_with(owner, *accounts(16))
    page = visit(owner, "/clubs/jungle/", reduced_motion="reduce")
    page.get_by_role("link", name="Describe your room").click()
    page.get_by_label("More: Tablets").click()
    page.get_by_role("button", name="Save the room").click()
    expect(page.get_by_role("button", name="Set up Tablet 1")).to_be_visible()
    check_page(page, "room")

    page.get_by_role("link", name="Start a league").click()
    expect(page.get_by_text("3 sittings of 15 minutes")).to_be_visible()
    page.get_by_text("Format, tables and dates").click()
    page.locator("[name=format][value=mixer]").check()
    expect(page.get_by_label("Players at a table")).to_be_visible()
    expect(page.get_by_label("Sittings in an evening")).to_be_hidden()
    page.locator("[name=format][value=evenings]").check()
    expect(page.get_by_text("Divisions and final")).to_be_hidden()
    page.get_by_label("Sittings in an evening").fill("2")
    page.get_by_label("Evenings or rounds").fill("1")
    expect(page.get_by_text("2 sittings of 25 minutes")).to_be_visible()
    page.get_by_role("button", name="Plan the season").click()
    expect(page.get_by_role("link", name="Club night: Evening 1")).to_be_visible()
    season = Season.objects.get()
    assert (season.rounds.count(), season.preset) == (2, "own")
