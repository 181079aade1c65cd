"""The real bending code, at the size that a table gives it on a small phone."""

import random
from cmath import rect
from math import dist, tau

import pytest
from playwright.sync_api import expect

from games.rules.dance.deck import CARDS, REST, matching_card
from games.rules.dance.variants import VARIANTS
from tests.support.dancing import card_on, drag_with_finger, pose_on, spots_on, tap_twice
from tests.support.matches import started
from tests.support.people import people

SMALL_PHONE = {"width": 360, "height": 560}
HANDS_AND_FEET = (1, 3, 5, 7)
TRIES = 12  # of each card

# A copy of the table's bender takes the pointer's events, so that thousands of drafts stay off the socket.
PLAY = """async ([rest, attempts]) => {
    const script = performance.getEntriesByType("resource").find(each => each.name.includes("/bender."));
    const { Bender } = await import(script.name);
    const element = document.querySelector(".bender").cloneNode(true);
    document.querySelector(".bender").replaceWith(element);
    for (const name of ["bending", "bent"]) element.addEventListener(name, event => event.stopPropagation());
    // Each event lays the monkey out anew, which is far quicker with nothing to be seen.
    for (const use of element.querySelectorAll("use")) use.setAttribute("href", "");
    for (const part of element.querySelectorAll(".handle, [data-pose]")) part.style.display = "none";
    const bender = new Bender(element);
    const fire = (type, x, y) =>
        element.dispatchEvent(new PointerEvent(type, {pointerId: 1, clientX: x, clientY: y}));
    return attempts.map(([start, drags]) => {
        bender.reset(start ?? rest);
        for (const [joint, toX, toY] of drags) {
            const {x, y} = bender.spot(joint, bender.pose);
            fire("pointerdown", x, y);
            fire("pointermove", toX, toY);
            fire("pointerup", toX, toY);
        }
        return bender.pose;
    });
}"""


def open_workshop(visit, variant, **options):
    players = people(3)
    match = started(players, "dance", variant, options={"clock": "off"})
    page = visit(players[0], match.get_absolute_url(), SMALL_PHONE, reduced_motion="reduce", **options)
    expect(page.locator(".table[data-n]")).to_be_visible()
    card_on(page, 0).click()
    return page


@pytest.mark.parametrize(
    ("variant", "least", "most"),
    [("classic-beginner", 0.8, 1), ("classic", 0.7, 1), ("classic-professional", 0, 0.25)],
)
def test_how_many_cards_the_drags_match(visit, variant, least, most):
    page, chance = open_workshop(visit, variant), random.Random(1)
    spot = spots_on(page)

    def share(order, miss=(0, 0), tries=1, start=lambda: None):
        def drag(card, joint):
            end = complex(*spot(CARDS[card], joint)) + rect(chance.uniform(*miss), chance.uniform(0, tau))
            return joint, end.real, end.imag

        cards = list(range(25)) * tries
        attempts = [(start(), [drag(card, joint) for joint in order()]) for card in cards]
        poses = page.evaluate(PLAY, [REST, attempts])
        found = [matching_card(pose, range(25), VARIANTS[variant].tolerance) for pose in poses]
        return sum(card == match for card, match in zip(cards, found, strict=True)) / len(cards)

    def hands_and_feet():
        return chance.sample(HANDS_AND_FEET, 4)

    def all_joints():
        return chance.sample(range(8), 8)

    rough = share(hands_and_feet, miss=(10, 15), tries=TRIES)
    print(f"{variant}: {rough:.0%} at {page.locator('.bender').bounding_box()['width']:.0f} px")
    assert least <= rough <= most
    assert share(hands_and_feet) == 1
    assert share(hands_and_feet, start=lambda: chance.choice(CARDS), tries=2) == 1
    assert share(all_joints, tries=4) == 1
    assert share(hands_and_feet, miss=(25, 35), tries=2) < 0.1, "a monkey can still be mis-bent"


def test_the_hand_reaches_the_finger_whatever_card_was_picked(visit):
    page, chance = open_workshop(visit, "classic-beginner"), random.Random(2)
    spot = spots_on(page)
    wanted = [[chance.randrange(360) for _ in range(8)] for _ in range(100)]
    attempts = [(None, [(3, *spot(pose, 3))]) for pose in wanted]
    poses = page.evaluate(PLAY, [REST, attempts])
    gaps = sorted(dist(spot(pose, 3), spot(aim, 3)) for pose, aim in zip(poses, wanted, strict=True))
    assert gaps[50] < 5
    assert gaps[-1] < 22, "it stays under a fingertip"
    page.get_by_role("button", name="Pick another card").click()
    card_on(page, 9).click()
    spots_on(page)
    assert page.evaluate(PLAY, [REST, attempts]) == poses


def test_a_stray_tap_throws_no_limb_and_two_fingers_pull_two(visit):
    page = open_workshop(visit, "classic", has_touch=True)
    spot, card = spots_on(page), CARDS[12]
    belly = spot(REST, 0)[0] + 55, spot(REST, 0)[1] + 15

    page.touchscreen.tap(*spot(REST, 1))
    drag_with_finger(page, belly, spot(card, 1))
    page.touchscreen.tap(*spot(card, 1))
    page.touchscreen.tap(*spot(REST, 1))
    page.touchscreen.tap(*spot(card, 3))  # out of this arm's reach
    assert pose_on(page) == REST

    page.touchscreen.tap(*spot(REST, 5))
    screen = page.context.new_cdp_session(page)
    for kind, pose in (("touchStart", REST), ("touchMove", card), ("touchEnd", None)):
        fingers = [dict(zip("xy", spot(pose, joint), strict=True), id=joint) for joint in (1, 3) if pose]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".handle.is-held")).to_have_count(0)
    assert pose_on(page)[4:] == REST[4:]

    for joint in (5, 7):
        tap_twice(page, spot(REST, joint), spot(card, joint))
    assert matching_card(pose_on(page), range(25), 18) == 12

    page.clock.install()
    page.touchscreen.tap(*spot(card, 1))
    expect(page.locator(".handle.is-held")).to_have_count(1)
    page.clock.fast_forward(5000)
    assert page.locator(".handle.is-held").count() == 0
