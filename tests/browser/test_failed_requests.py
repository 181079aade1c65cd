from playwright.sync_api import expect

from stats.derived import catch_up
from tests.support.people import people
from tests.support.results import played
from tests.support.screens import shoot


def test_a_filter_that_fails_says_so_and_its_latest_choice_is_tried_again(visit):
    mira, jonas, zoe = people(3)
    played(zoe, jonas, game="dance", variant="duel")
    played(mira, jonas)
    catch_up()
    page = visit(mira, "/leaderboard/")
    notice, board = page.get_by_text("That did not load"), page.locator(".board-and-charts")

    page.locator(".filter-box summary").click()
    page.context.set_offline(True)
    page.get_by_label("Game").select_option("dance")
    expect(notice).to_be_visible()
    expect(board).to_have_css("opacity", "0.25")
    shoot(page, "request-failed")
    page.get_by_label("Ranked by").select_option("wins")
    page.context.set_offline(False)
    expect(board).to_contain_text("Zoë")
    expect(notice).to_be_hidden()
    expect(board).to_have_css("opacity", "1")
    assert "game=dance" in page.url
    expect(page.get_by_label("Ranked by")).to_have_value("wins")

    page.route("**/leaderboard/?*", lambda route: route.fulfill(status=503), times=1)
    page.get_by_label("Game").select_option("coco")
    expect(notice).to_be_visible()
    expect(board).to_contain_text("Mira")

    page.route("**/leaderboard/?*", lambda route: route.abort(), times=1)
    page.go_back()
    expect(board).to_contain_text("Zoë")


def test_only_what_is_safe_and_may_yet_work_is_sent_again(visit):
    page, sent = visit(), []

    def answer(route):
        sent.append(route.request.url.rpartition("/")[2])
        route.fulfill(status=404 if sent[-1] == "gone" else 502 if sent.count(sent[-1]) < 2 else 204)

    def send(attributes):
        html = f'<p {attributes} hx-trigger="load"></p>'
        page.evaluate("html => htmx.swap('main', html, {swapStyle: 'beforeend'})", html)

    page.route("**/mock/*", answer)
    send('hx-get="/mock/gone"')
    expect(page.get_by_text("This page is out of date")).to_be_visible()
    send('hx-post="/mock/write"')
    expect(page.get_by_text("That may not have been saved")).to_be_visible()
    shoot(page, "request-unsure")
    with page.expect_response(lambda response: response.status == 204):
        send('hx-post="/mock/safe" data-safe-to-repeat')
    assert sent == ["gone", "write", "safe", "safe"]

    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_text("That may not have been saved")).to_be_hidden()
