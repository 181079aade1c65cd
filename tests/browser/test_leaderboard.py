import random

from playwright.sync_api import expect

from games.results import record_results
from stats.derived import catch_up
from tests.support.people import people
from tests.support.results import bot, crowd, played, table
from tests.support.screens import DESKTOP, check_page


def test_a_new_result_reaches_the_leaderboard_by_itself_and_the_switch_brings_in_bots(visit):
    mira, jonas = people(2)
    page = visit(mira)
    page.get_by_role("link", name="Leaderboard").first.click()
    expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()
    check_page(page, "board-empty")

    played(mira, jonas)
    played(bot(), mira)
    page.reload()
    mine = page.locator(".leaderboard .mine")
    expect(mine).to_contain_text("1of 1")
    check_page(page, "board-one")

    page.locator(".filter-box summary").click()
    page.get_by_label("Include matches with bots").check()
    expect(mine).to_contain_text("1of 2")
    expect(page.get_by_label("Include matches with bots")).to_be_focused()
    expect(page.locator(".filter-box summary")).to_contain_text("Coco Crazy · with bots")
    page.go_back()
    expect(mine).to_contain_text("1of 1")


def test_a_long_board_pages_and_keeps_the_viewers_row_in_sight(visit):
    players, chance = [*people(8), *crowd(22)], random.Random(1)
    mira = players[0]
    tables = [chance.sample(players, chance.choice([2, 3, 4])) for _ in range(120)]
    record_results([table(sorted(seated, key=lambda player: player == mira)) for seated in tables])
    catch_up()
    page = visit(mira, "/leaderboard/")
    expect(page.locator(".leaderboard tbody tr").nth(2)).to_be_in_viewport(ratio=1)
    expect(page.locator(".leaderboard tfoot")).to_contain_text("Mira")
    assert page.locator(".chart img").evaluate("image => image.decode().then(() => true)")
    check_page(page, "board-many")

    page.set_viewport_size(DESKTOP)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".leaderboard tbody .mine")).to_contain_text("Mira")
    page.get_by_text("The figures").click()
    check_page(page, "board-many")
