import random

import pytest
from playwright.sync_api import expect

from games.rules import table as tables
from tests.support.coco import (
    COLOUR_NAMES,
    asking,
    at_step,
    catch_up,
    coconut,
    make_move,
    roll,
    sit,
    wait_for_opening,
)
from tests.support.matches import good_move, live, move, started, state_of
from tests.support.people import people
from tests.support.screens import DESKTOP, shoot
from tests.support.server import wait_until

WAIT_SCALE = 0.02
# What the server rolls: each symbol, and six guesses for the starter. Only the whole match rolls there.
ROLLS = ("guess", "eyes", "guess", "arrows", "joker", "turn", "guess", "joker", "guess", "guess", "guess")

# Notes each coconut that has been lit up for a swap or a turn, and all that a screen reader is told.
WATCH = """() => {
    Object.assign(window, {marked: [], told: []});
    new MutationObserver(changes => {
        for (const {target, oldValue} of changes) {
            if (oldValue.includes('is-marked')) marked.push(+target.dataset.hour);
        }
    }).observe(document.querySelector('.turntable'),
        {subtree: true, attributeFilter: ['class'], attributeOldValue: true});
    new MutationObserver(changes => {
        told.push(...changes.flatMap(change => [...change.addedNodes]).map(line => line.textContent));
    }).observe(document.querySelector('[data-announcer]'), {childList: true});
}"""


def tap(control):
    control.tap()


def press(control):
    """Reaches the control with the arrow keys from wherever the table has put the focus."""
    keyboard = control.page.keyboard
    for _ in range(6):
        if control.evaluate("control => control === document.activeElement"):
            return keyboard.press("Enter")
        keyboard.press("ArrowRight")
    raise AssertionError(f"the keyboard cannot reach {control}")


def test_a_whole_match_by_touch_against_keyboard_ends_in_the_history(visit):
    players = people(2)
    match = started(players, pace="relaxed")
    pages = [
        sit(visit, match, players[0], has_touch=True),
        sit(visit, match, players[1], viewport=DESKTOP, reduced_motion="reduce"),
    ]
    luck = random.Random(1)
    while prompts := tables.prompts((current := live(match)).rules, current.table):
        seat = min(prompts)
        make_move(pages[seat], (tap, press)[seat], prompts[seat], good_move(current, seat, luck))
        wait_until(lambda: live(match).move_count > current.move_count)

    assert (state_of(match).rolls, [len(held) for held in state_of(match).monkeys]) == (len(ROLLS), [6, 2])
    expect(pages[0].locator("#ending h2")).to_have_text("You win!")
    expect(pages[1].locator("#ending h2")).to_have_text("Mira wins!")
    for page in pages:
        expect(page.get_by_role("button", name="Play again")).to_be_visible()
        shoot(page, "coco-ending")
    pages[0].goto("/history/")
    pages[0].locator(".matches").get_by_role("link", name="Coco Crazy").click()
    expect(pages[0].locator(".result-places > li").first).to_contain_text("Mira")
    expect(pages[0].locator(".moves")).to_contain_text("and wins a monkey!")


def table_as_shown(page):
    return page.evaluate(
        """() => {
            const draw = node => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
                node.nodeName,
                node.getAttributeNames().sort().map(name => [name, node.getAttribute(name)]),
                [...node.childNodes].map(draw).filter(Boolean),
            ];
            return draw(document.querySelector('.coco-table'));
        }"""
    )


@pytest.mark.parametrize("reload_halfway", [False, True])
def test_a_cut_line_shows_each_missed_swap_once_and_in_order(visit, monkeypatch, reload_halfway):
    players = people(4)
    match = asking(players, "swap")
    page = sit(visit, match, players[0])
    other = sit(visit, match, players[1], reduced_motion="reduce")
    page.evaluate(WATCH)
    coconut(page, 2).click()
    coconut(page, 4).click()
    at_step(other, "swap")
    catch_up(page, match)

    page.context.set_offline(True)
    expect(page.get_by_text("No connection. Trying again")).to_be_visible()
    coconut(other, 6).click()
    coconut(other, 12).click()
    wait_until(lambda: state_of(match).prompts[2])
    move(match, 2, "swap", a=12, b=6)
    move(match, 3, "swap", a=8, b=10)
    roll(match, 1, "turn", monkeypatch)
    roll(match, 2, "arrows", monkeypatch)
    move(match, 2, "swap", a=1, b=7)
    move(match, 3, "swap", a=3, b=5)
    assert page.evaluate("marked") == [2, 4]

    missed = [6, 12, 12, 6, 8, 10, 1, 7, 3, 5]
    page.evaluate("marked.length = 0")
    page.add_init_script(f"addEventListener('DOMContentLoaded', {WATCH})")
    if reload_halfway:
        # The stage waits while its tab is hidden, which stops it here after two swaps.
        page.evaluate("Object.defineProperty(document, 'hidden', {get: () => marked.length >= 4}); null")
    page.context.set_offline(False)
    if reload_halfway:
        wait_until(lambda: page.evaluate("marked") == missed[:4])
        page.reload()
    at_step(page, "swap")
    assert page.evaluate("marked") == (missed[4:] if reload_halfway else missed)
    caught_up = table_as_shown(page)

    page.reload()
    at_step(page, "swap")
    assert table_as_shown(page) == caught_up
    assert page.evaluate("marked") == []


def test_reduced_motion_marks_the_spaces_in_turn_and_tells_each_move(visit, monkeypatch):
    players = people(2)
    match = asking(players, "joker", seat=1)
    page = sit(visit, match, players[0], reduced_motion="reduce")
    page.evaluate(WATCH)
    page.evaluate("window.moved = 0; Element.prototype.animate = () => moved++; null")
    move(match, 1, "swap", a=10, b=2)
    roll(match, 0, "turn", monkeypatch)
    catch_up(page, match)
    assert page.evaluate("marked") == [10, 2, 12, 3]
    assert page.evaluate("moved + document.getAnimations().length") == 0
    assert page.evaluate("told") == [
        "Jonas swaps the coconuts at 10 and 2 o’clock.",
        "Mira rolls the turn.",
        "The board turns a quarter clockwise: each coconut moves on three hours.",
    ]
    assert page.locator(".nut").evaluate_all("nuts => nuts.map(nut => nut.ariaLabel)") == [
        f"Coconut at {hour} o’clock" for hour in (1, 3, 5, 7, 9, 11)
    ]


def test_a_coconut_opens_for_one_player_and_stays_shut_after_a_reload(visit):
    players = people(2)
    match = started(players, pace="relaxed")
    page, other = (sit(visit, match, player) for player in players)
    name = COLOUR_NAMES[state_of(match).inside(4).colour]
    page.evaluate(WATCH)
    coconut(other, 8).focus()
    coconut(page, 4).click()
    wait_for_opening(page, match, name)
    assert f"{name} monkeys at 4 o’clock!" in page.evaluate("told")
    expect(other.locator('.peek[data-hour="4"]')).to_be_attached()
    assert "gang-" not in other.content()
    expect(coconut(other, 8)).to_be_focused()

    page.locator(".opened").click()
    wait_until(lambda: state_of(match).opened[0] is None)
    page.reload()
    assert "gang-" not in page.content()


def test_a_tap_shows_at_once_and_is_undone_when_the_line_drops(visit):
    players = people(2)
    match = asking(players, "swap")
    page = sit(visit, match, players[0])
    page.evaluate("WebSocket.prototype.send = () => {}; null")
    coconut(page, 2).click()
    page.keyboard.press("Escape")
    expect(page.locator(".is-chosen")).to_have_count(0)
    coconut(page, 4).click()
    coconut(page, 6).click()
    expect(page.locator(".is-chosen")).to_have_count(2)
    page.context.set_offline(True)
    expect(page.locator(".is-chosen")).to_have_count(0)
    assert state_of(match).ring == tuple(range(6))


def test_a_double_tap_does_not_shut_the_coconut(visit):
    players = people(2)
    page = sit(visit, match := asking(players, "look"), players[0])
    spot = coconut(page, 4).bounding_box()
    page.evaluate("window.setTimeout = () => 0; null")  # no time passes between the taps
    coconut(page, 4).click()
    wait_for_opening(page, match, "Yellow")
    page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    assert page.locator(".opened:not(.is-pressed)").is_visible()


def test_a_double_tap_keeps_the_choice_and_the_back_button_takes_it_back(visit):
    players = people(2)
    page = sit(visit, asking(players, "swap"), players[0])
    coconut(page, 4).dblclick()
    expect(page.locator(".is-chosen")).to_have_attribute("data-hour", "4")
    page.get_by_role("button", name="Choose something else").click()
    at_step(page, "swap")
    expect(page.locator(".is-chosen")).to_have_count(0)
