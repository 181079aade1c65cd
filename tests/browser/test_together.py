"""From the front page to a match, by faces and pictures alone."""

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from clubs import children
from leagues.actions import rounds, seasons
from tests.support.clubs import Jungle
from tests.support.screens import check_page
from tests.support.voice import listen, wait_to_hear

SMALL_PHONE, TABLET = {"width": 360, "height": 560}, {"width": 1024, "height": 768}


def on_first_screen(locator):
    expect(locator).to_be_in_viewport(ratio=1)
    assert locator.page.evaluate("scrollY") == 0
    return locator


def test_two_children_reach_a_match_in_five_taps_and_are_remembered(visit):
    page = visit(viewport=SMALL_PHONE, has_touch=True)
    listen(page)
    on_first_screen(page.get_by_role("link", name="Play together here")).tap()
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    wait_to_hear(page, "Tap your face!")
    for face in ("Pirate", "Crown"):
        page.get_by_role("checkbox", name=face).tap()
        wait_to_hear(page, face)
    check_page(page, "together-faces")
    on_first_screen(page.get_by_role("button", name="Next")).tap()
    wait_to_hear(page, "Which game?")
    check_page(page, "together-games")
    on_first_screen(page.locator(".picture", has_text="Dance"))
    on_first_screen(page.locator(".picture", has_text="Coco")).tap()
    expect(page.locator(".table")).to_have_attribute("data-seats", "0 1")

    page.goto(reverse("together"))
    expect(page.locator(".known .face")).to_have_text(["Crown", "Pirate"])


def test_a_leagues_children_check_in_and_their_tablet_goes_to_the_table(visit):
    jungle = Jungle()
    cards = [jungle.card, *children.add_children(jungle.club, ["Ben"])]
    league = jungle.club.leagues.create(name="Fridays", rotation=["coco/standard"])
    players = [card.player for card in cards]
    season = seasons.create_season(league, players, in_process=True, round_count=1, online=True, table_size=2)
    season.rounds.update(starts_at=timezone.now())
    page = visit(path=reverse("tablet_set_up", args=[jungle.club.tablets.create().key]), viewport=TABLET)
    page.get_by_role("button", name="Make it a club tablet").click()
    page.get_by_role("link", name="Play together here").click()

    def check_in(card):
        page.get_by_role("link", name=card.player.name).click()
        page.wait_for_load_state()
        for picture in card.pin:
            page.locator(f".pin-keys [value={picture}]").click()

    check_in(cards[0])
    expect(page.get_by_role("button", name="Zoë Quill")).to_be_visible()
    check_page(page, "tablet-party")
    page.get_by_role("link", name="Play your league match").click()
    check_page(page, "tablet-league")
    rounds.open_round(season.rounds.get())
    check_in(cards[1])
    expect(page.locator(".table")).to_have_attribute("data-seats", "0 1")
