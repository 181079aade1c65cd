"""A station's tablet runs its tables by itself."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.actions import evenings, rounds
from leagues.tables_live import progress_of
from tests.support.leagues import owner_of
from tests.support.screens import check_page
from tests.support.stations import evening_at_one_tablet


def test_a_stations_tablet_calls_its_table_plays_it_and_shows_the_next(visit):
    season, tablet, cards, first, second = evening_at_one_tablet()
    sitting, following = season.rounds.all()
    page = visit(path=reverse("tablet_set_up", args=[tablet.key]), viewport={"width": 1024, "height": 768})
    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("button", name="Make it a club tablet").click()
    expect(page.locator(".face bdi")).to_have_text([child.name for child in first])
    evenings.start_sitting(sitting, in_process=True)

    page.get_by_role("button", name=first[2].name).click()  # who has no card
    expect(page.locator(".is-here")).to_have_count(1)
    check_page(page, "station")
    for child in first[:2]:
        page.get_by_role("link", name=child.name).click()
        page.wait_for_url("**/together/**")
        for picture in cards[child].pin:
            page.locator(f".pin-keys [value={picture}]").click()
    expect(page.locator(".table.is-my-move")).to_have_attribute("data-seats", "0 1 2")

    rounds.warn(sitting)
    expect(page.get_by_text("Two minutes left!")).to_be_visible()
    [progress] = progress_of(sitting.fixtures.all()).values()
    assert progress.connected == {child.pk for child in first}
    rounds.call_time(sitting, at_once=True)
    page.get_by_role("button", name="We're done").click()
    expect(page.locator(".face bdi")).to_have_text([child.name for child in second])
    expect(page.get_by_text("Time!")).to_be_visible()
    # By the server, whose news the tablet hears.
    organiser = visit(owner_of(season), following.get_absolute_url())
    organiser.locator(f"form[action$='/{following.pk}/start/'] button").click()
    expect(page.get_by_role("heading", name="Tap your face!")).to_be_visible()
