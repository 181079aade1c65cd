"""Playing Monkeys' Dance through its page."""

from playwright.sync_api import expect

from games.rules.dance.deck import CARDS, REST, angle_between
from games.tables import monkey


def card_on(page, card):
    return page.locator(f'#cards [data-card="{card}"]')


def wait_for(page, phase, number=None):
    expect(
        page.locator(f'#call[data-phase="{phase}"]' + (f'[data-round="{number}"]' if number else ""))
    ).to_be_visible()


def pose_on(page):
    return tuple(map(int, page.locator(".bender [data-pose]").get_attribute("data-pose").split()))


def drag_with_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def drag_with_finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )
    screen.detach()


def tap_twice(page, start, end):
    page.mouse.click(*start)
    page.mouse.click(*end)


def spots_on(page):
    """Where a joint of a pose is on the page. By the Python drawing, which the script must agree with."""
    expect(page.locator(".bender > .monkey")).to_be_visible()
    # After a change of the window's size, static/js/measure.js lays the monkey out a frame later.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box = page.locator(".bender > .monkey").bounding_box()

    def spot(pose, joint):
        x, y = monkey.joints(pose, joint // 2)[1 + joint % 2]
        return box["x"] + (x + 100) / 200 * box["width"], box["y"] + (y + 100) / 200 * box["height"]

    return spot


def bend(page, target, drag=drag_with_mouse, joints=range(8)):
    """As a child does it: each limb that has one of these joints is pulled by its hand or foot."""
    spot = spots_on(page)
    for end in sorted({joint | 1 for joint in joints}):
        limb = slice(end - 1, end + 1)
        if max(map(angle_between, (pose := pose_on(page))[limb], target[limb])) > 12:
            drag(page, spot(pose, end), spot(target, end))
            assert max(map(angle_between, pose_on(page)[limb], target[limb])) <= 12


def bend_with_keys(page, target):
    for start, end in zip(REST, target, strict=True):
        turn = (end - start + 180) % 360 - 180
        for _ in range(abs(turn) // 6):
            page.keyboard.down("ArrowRight" if turn > 0 else "ArrowLeft")
        page.keyboard.up("ArrowRight" if turn > 0 else "ArrowLeft")
        page.keyboard.press("ArrowDown")


def pick_and_bend(page, card, drag=drag_with_mouse):
    card_on(page, card).click()
    bend(page, CARDS[card], drag)
    page.get_by_role("button", name="Ready").click()
