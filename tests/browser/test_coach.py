import pytest
from playwright.sync_api import expect

from tests.support.coached import played_like
from tests.support.people import people
from tests.support.screens import DESKTOP, check_page, shoot


@pytest.mark.parametrize(
    ("game", "variant", "level", "heading"),
    [("coco", "standard", "medium", "Guess by guess"), ("dance", "duel", "easy", "Round by round")],
)
def test_from_the_page_over_time_to_one_match(visit, game, variant, level, heading):
    mira, jonas = people(2)
    page = visit(mira, f"/coach/{game}/")
    shoot(page, f"coach-{game}-empty")
    for seed in range(8):
        played_like(level, mira, jonas, game, variant, seed)
    page.reload()
    check_page(page, f"coach-{game}-progress")
    page.locator(".coach-matches a").first.click()
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    check_page(page, f"coach-{game}-match")
    page.set_viewport_size(DESKTOP)
    shoot(page, f"coach-{game}-match")
    assert page.request.get(page.locator(".coach-watch").first.get_attribute("href")).ok
    page.get_by_role("link", name="Over time").click()
    expect(page.get_by_text("From your last 8 matches")).to_be_visible()
    shoot(page, f"coach-{game}-progress")
