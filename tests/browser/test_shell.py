"""What surrounds the board of either game."""

import json
from urllib.parse import urljoin

from playwright.sync_api import expect

from games.models import Match
from tests.support.coco import asking, at_step, catch_up, coconut, sit
from tests.support.matches import live, move
from tests.support.people import people, person
from tests.support.screens import assert_accessible, assert_fits_and_can_be_tapped, check_page, shoot

WAIT_SCALE = 0.02

# While `dead` is set, nothing arrives and nothing says so, as on bad wifi.
BAD_WIFI = """window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        this.addEventListener('message', event => window.dead && event.stopImmediatePropagation());
    }
}"""


# Stands in for what only a device has.
DEVICE = """Object.defineProperties(navigator, {
    audioSession: {value: {type: 'auto'}},
    wakeLock: {value: {
        request: async () => window.lock = {released: false, release() { this.released = true; }},
    }},
})"""
HEADER = """() => {
    const boxes = all => [...document.querySelectorAll(all)].map(each => each.getBoundingClientRect());
    const [brand, me] = boxes('.site-header :is(.brand, .me)'), links = boxes('.site-header nav a');
    return {
        isBesideTheBrand: me.top < brand.bottom,
        areApart: links.slice(1).every((link, n) =>
            link.top >= links[n].bottom || link.left - links[n].right >= 6),
        fits: [me, ...links].every(box => box.right <= innerWidth),
    };
}"""


def check_screen(page, name):
    shoot(page, f"shell-{name}")
    assert_fits_and_can_be_tapped(page)
    assert_accessible(page)


def button(page, name):
    return page.get_by_role("button", name=name)


def from_the_menu(page, name):
    page.get_by_label("Menu").tap()
    button(page, name).tap()


def test_two_phones_from_a_reaction_to_a_rematch(visit):
    players = people(2)
    match = asking(players, "guess", monkeys=((0, 1, 2, 3, 4), (1,)))
    host, friend = (sit(visit, match, player, has_touch=True, reduced_motion="reduce") for player in players)

    friend.get_by_label("React").tap()
    check_screen(friend, "reactions")
    friend.locator("[data-reaction=laugh]").tap()
    expect(host.locator(".reaction")).to_be_visible()

    button(friend, "Mute").tap()
    friend.goto("about:blank")
    expect(host.locator("#seat-1").get_by_label("not connected")).to_be_visible()
    host.get_by_label("Menu").tap()
    check_screen(host, "menu")
    friend.goto(match.get_absolute_url())
    expect(button(friend, "Mute")).to_have_attribute("aria-pressed", "true")
    expect(button(host, "Mute")).to_have_attribute("aria-pressed", "false")
    expect(host.locator("#seat-1").get_by_label("not connected")).to_be_hidden()

    button(host, "Pause").tap()
    expect(friend.get_by_role("heading", name="Taking a break")).to_be_visible()
    expect(friend.locator(".coco-board")).to_be_hidden()
    button(friend, "Play on").tap()
    expect(friend.get_by_role("alert")).to_contain_text("The host has paused.")
    check_screen(host, "pause")
    button(host, "Play on").tap()
    expect(friend.locator(".coco-board")).to_be_visible()

    from_the_menu(friend, "Leave the match")
    expect(host.locator("#seat-1").get_by_label("a bot stands in")).to_be_visible()
    expect(button(friend, "I am back")).to_be_focused()
    check_screen(friend, "stand-in")
    button(friend, "I am back").tap()
    expect(host.get_by_label("a bot stands in")).to_have_count(0)
    assert live(match).table.holders == ("person", "person")

    move(match, 0, "guess", hour=10, colour=5)
    expect(host.get_by_role("heading", name="You win!")).to_be_focused()
    expect(friend.get_by_role("heading", name="Mira wins!")).to_be_visible()
    expect(button(host, "Play again")).to_be_visible()
    button(friend, "Play again").tap()
    expect(friend.get_by_role("listitem").filter(has_text="Not here yet")).to_contain_text("Mira")
    check_page(friend, "shell-rematch")
    expect(button(host, "Play again Jonas is waiting")).to_be_visible()
    check_screen(host, "ending")
    button(host, "Play again").tap()
    for page in (host, friend):
        at_step(page, "look")
        assert page.url.endswith(Match.objects.get(pk=match.pk).rematch.get_absolute_url())


def test_a_table_keeps_the_screen_awake_until_it_ends_and_sounds_on_a_silent_iphone(visit):
    players = people(2)
    match = asking(players, "guess", monkeys=((0, 1, 2, 3, 4), (1,)))
    page = visit(players[0], "/healthz", reduced_motion="reduce")
    page.add_init_script(DEVICE)
    page.goto(match.get_absolute_url())
    catch_up(page, match)
    assert page.evaluate("[navigator.audioSession.type, lock.released]") == ["playback", False]
    page.evaluate("lock.release(); document.dispatchEvent(new Event('visibilitychange'))")
    button(page, "Mute").click()
    assert page.evaluate("[navigator.audioSession.type, lock.released]") == ["ambient", False]
    coconut(page, 10).click()
    button(page, "Purple").click()
    page.get_by_role("heading", name="You win!").click()
    assert page.evaluate("lock.released")


def test_the_header_holds_at_any_width_and_with_large_text(visit):
    for player in (None, person("Maximiliane Okafor")):
        page = visit(player)
        expect(page.get_by_text("This browser is too old")).to_be_hidden()
        for width in (360, 768, 820, 992, 1024):
            page.set_viewport_size({"width": width, "height": 640})
            assert all((seen := page.evaluate(HEADER)).values()), (width, seen)
        page.evaluate("document.documentElement.style.fontSize = '150%'")
        for width in (360, 820):
            page.set_viewport_size({"width": width, "height": 640})
            shoot(page, f"header-large-{bool(player)}")
            seen = page.evaluate(HEADER)
            assert (seen["areApart"], seen["fits"]) == (True, True), width


def test_the_home_screen_gets_its_icons_and_no_browser_bars(visit):
    page = visit()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    said = json.loads(manifest["data"])
    assert (manifest["errors"], said["display"], said["start_url"]) == ([], "standalone", "/")
    assert page.request.get(manifest["url"]).headers["content-type"] == "application/manifest+json"
    icons = [urljoin(manifest["url"], icon["src"]) for icon in said["icons"]]
    for icon in (*icons, page.locator("[rel=apple-touch-icon]").get_attribute("href")):
        assert page.request.get(icon).body().startswith(b"\x89PNG")


def test_a_silent_line_shuts_an_open_coconut_and_is_shown_within_ten_seconds(visit):
    players = people(2)
    match = asking(players, "look")
    page = visit(players[0], "/healthz", reduced_motion="reduce")
    page.add_init_script(BAD_WIFI)
    page.clock.install()
    page.goto(match.get_absolute_url())
    catch_up(page, match)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)  # from here on, only the test moves time
    coconut(page, 4).click()
    expect(page.locator(".opened")).to_be_visible()
    page.evaluate("window.dead = true")
    notice, words = page.get_by_text("No connection. Trying again"), page.locator("#ask .say")

    page.clock.run_for(3000)
    assert (page.locator(".opened").is_visible(), words.is_visible()) == (True, True)
    assert not notice.is_visible()
    page.clock.run_for(5000)
    assert (page.locator(".opened").is_visible(), words.is_visible()) == (False, False)
    page.clock.run_for(2000)
    assert notice.is_visible()
    assert not page.locator(".clock").is_visible()

    page.clock.resume()
    check_screen(page, "offline")
    page.evaluate("window.dead = false; dispatchEvent(new Event('offline'))")  # saves the wait for a retry
    expect(notice).to_be_hidden()
    expect(page.locator(".clock")).to_be_visible()
