from playwright.sync_api import expect

from games.models import Match
from tests.support.ladder import played_against
from tests.support.people import person
from tests.support.screens import check_page
from tests.support.voice import listen, wait_to_hear


def test_a_win_is_cheered_and_spoken_and_one_tap_meets_the_next_rung(visit):
    mira = person()
    page = visit(mira, "/games/coco/ladder/", {"width": 360, "height": 560}, reduced_motion="reduce")
    for on_the_first_screen in (".offered .button", "#meet"):
        expect(page.locator(on_the_first_screen)).to_be_in_viewport(ratio=0.9)
    check_page(page, "ladder")
    match = played_against(1, mira, "hard")
    listen(page)
    page.goto(match.get_absolute_url())
    wait_to_hear(page, "You have climbed to rung 1!")
    wait_to_hear(page, "Tap the green button to meet Chirpy Chick.")
    expect(page.locator(".confetti i").first).to_be_visible()
    expect(page.locator(".confetti i").first).to_have_css("animation-name", "none")
    expect(page.locator("#meet")).to_be_in_viewport(ratio=1)
    check_page(page, "ending")
    page.locator("#meet").click()
    expect(page.get_by_role("img", name="Rung 2")).to_be_visible()
    assert Match.objects.filter(status="running").count() == 1
