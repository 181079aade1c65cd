"""Monkeys' Dance with several children at one device."""

import re

from playwright.sync_api import expect

from games.models import Result
from games.rules.dance.deck import CARDS, REST
from tests.browser.test_dance import check_screen, sit
from tests.support.dancing import bend, card_on, drag_with_finger, pose_on, wait_for
from tests.support.matches import TABLET, move, rig, started, state_of
from tests.support.people import people, person
from tests.support.server import wait_until
from tests.support.voice import listen, said, wait_to_hear

WAIT_SCALE = 0.1
UPRIGHT = {"width": 768, "height": 1024}
ON_ITS_SIDE = {"width": 1024, "height": 768}
SMALL_PHONE = {"width": 360, "height": 560}


def share(visit, site, match, viewport, **options):
    page = visit(match.host, "/healthz", viewport, **options)
    page.context.add_cookies([{"name": TABLET[0], "value": TABLET[1], "url": site.url}])
    listen(page)
    page.goto(f"/tables/{match.key}/")
    expect(page.locator(".table[data-n]")).to_be_attached()
    return page


def uncover(page, name):
    page.locator("#cover").get_by_role("button", name=name).click()
    expect(page.locator("#cards [aria-disabled=false]").first).to_be_visible()


def pile_of(page, seat):
    return page.locator(f'[data-supply="{seat}"] .take')


def traces(page):
    """All that could tell a later child of a card or a pose."""
    return page.evaluate(
        """() => ({
            workshop: document.querySelector(".workshop").innerHTML,
            poses: document.querySelectorAll(".dance-board [data-pose]").length,
            draft: document.querySelector("#draft").dataset.draft,
            cards: document.querySelector("#cards").innerHTML.replace(/ aria-disabled="\\w+"/g, ""),
            focus: document.activeElement.dataset.card,
            hand: document.querySelector(".pointer")?.getAnimations().length,
            stored: [localStorage, sessionStorage].flatMap(Object.keys).filter(key => !/^seen:/.test(key)),
        })"""
    )


class Fingers:
    """Several on the glass at once."""

    def __init__(self, page):
        self.screen, self.down = page.context.new_cdp_session(page), {}

    def touch(self, finger, element):
        kind = "touchMove" if finger in self.down else "touchStart"
        box = element.bounding_box()
        self.down[finger] = {
            "id": finger,
            "x": box["x"] + box["width"] / 2,
            "y": box["y"] + box["height"] / 2,
        }
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(self.down.values())})

    def lift(self, finger):
        self.screen.send(
            "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [self.down.pop(finger)]}
        )

    def tap(self, finger, element):
        self.touch(finger, element)
        self.lift(finger)


def test_three_race_on_one_tablet_against_a_fourth_far_away(visit, site):
    players = [*people(3), person("Grandpa")]
    options = {"cards": 9, "target": 2, "clock": "off"}
    match = started(players, "dance", "classic-beginner", sharing=(0, 1, 2), helped=(1,), options=options)
    red, blue, yellow, purple, *_ = cards = state_of(match).grid
    tablet = share(visit, site, match, ON_ITS_SIDE, has_touch=True, reduced_motion="reduce")
    far = sit(visit, players[3], match, SMALL_PHONE, reduced_motion="reduce")
    expect(far.get_by_label("plays with help")).to_have_count(1)

    untouched = traces(tablet)
    for seat, player in enumerate(players[:3]):
        uncover(tablet, player.name)
        assert traces(tablet)["cards"] == untouched["cards"]
        card_on(tablet, cards[seat]).tap()
        expect(tablet.locator(f".bender.team-{seat}")).to_be_visible()
        expect(tablet.locator(".ghost")).to_be_visible(visible=seat == 1)
        assert pose_on(tablet) == REST
        bend(tablet, CARDS[cards[seat]], drag_with_finger)
        tablet.get_by_role("button", name="Ready").tap()
        expect(tablet.locator(".is-singing")).to_have_count(seat + 1)
        assert traces(tablet) == untouched
    card_on(far, purple).click()
    bend(far, CARDS[purple])
    far.get_by_role("button", name="Ready").click()

    wait_for(tablet, "search")
    fingers = Fingers(tablet)
    for seat in (0, 1):
        fingers.touch(seat, pile_of(tablet, seat))
    for seat in (0, 1):
        fingers.touch(seat, card_on(tablet, purple))
    expect(tablet.locator(".is-carried")).to_have_count(2)
    check_screen("race", tablet)
    fingers.lift(1)
    expect(far.locator("[data-nut]")).to_have_count(1)
    # Mira still holds her coconut, through pushes and through the others' taps.
    fingers.tap(2, pile_of(tablet, 2))
    fingers.tap(2, card_on(tablet, red))
    expect(far.locator("[data-nut]")).to_have_count(2)
    fingers.tap(2, tablet.get_by_role("button", name="Zoë is done"))
    expect(pile_of(tablet, 2)).to_be_disabled()
    fingers.lift(0)
    expect(far.locator("[data-nut]")).to_have_count(3)
    for target in (tablet.locator("#call"), card_on(tablet, purple), card_on(tablet, yellow)):
        fingers.touch(1, pile_of(tablet, 1))  # beside the cards, or on his own coconut, none is spent
        fingers.touch(1, target)
        fingers.lift(1)
    expect(far.locator("[data-nut]")).to_have_count(4)
    card_on(far, blue).click()
    far.get_by_role("button", name="Done").click()
    for name in ("Mira", "Jonas"):
        tablet.get_by_role("button", name=f"{name} is done").tap()

    for page in (tablet, far):
        expect(page.locator(".outcome .player bdi")).to_have_text(["Mira", "Jonas", "Zoë", "Grandpa"])
        expect(page.locator(".outcome .net")).to_have_text(["0", "+2", "+1", "+1"])
    assert [(nut.seat, nut.card) for nut in state_of(match).coconuts] == [
        (1, purple),
        (2, red),
        (0, purple),
        (1, yellow),
        (3, blue),
    ]
    tablet.set_viewport_size(UPRIGHT)
    check_screen("race-score", tablet, far)
    tablet.get_by_role("button", name="Next").tap()
    far.get_by_role("button", name="Next").click()
    for page in (tablet, far):
        expect(page.get_by_role("heading", name="Jonas wins!")).to_be_visible()
    assert Result.objects.get(match=match).placings.get(won=True).player == players[1]

    wait_to_hear(tablet, "Jonas wins")
    heard = said(tablet)
    for sentence in (
        "Mira, pick a card, in secret.",
        "Zoë, pick a card, in secret.",
        "Bend it like the card. Pull the hands and feet. Then tap the green button.",
        "Grandpa is ready.",
        "Find the others' cards! Drag your coconut onto the card. When you are done, tap the flag.",
        "Jonas gets 2 cards! Zoë gets 1 card! Grandpa gets 1 card!",
        "Tap the green button to go on.",
    ):
        assert sentence in heard
    assert not re.search(r"[Cc]ard \d|°|left|right", " ".join(heard))

    tablet.get_by_role("button", name="Play again").tap()
    expect(tablet.get_by_text("Not here yet")).to_be_visible()
    wait_to_hear(tablet, "Wait for the others.")


def test_work_outlasts_a_drop_of_the_line_behind_the_cover_but_not_a_reload(visit, site):
    match = started(people(2), "dance", "duel", sharing=(0, 1), helped=(0,), pace="relaxed")
    rig(match, grid=tuple(range(25)))
    page = share(visit, site, match, UPRIGHT)
    untouched = traces(page)
    uncover(page, "Mira")
    card_on(page, 4).click()
    bend(page, CARDS[4])
    pose = pose_on(page)

    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator("#cover button")).to_be_visible()
    assert traces(page) == untouched
    expect(page.locator("body")).not_to_have_class(re.compile("is-offline"))
    page.locator("#cover button").click()
    expect(page.locator(".model use[href$='#card-4']")).to_be_visible()
    assert pose_on(page) == pose
    wait_until(lambda: page.wait_for_timeout(30) or state_of(match).poses[0] == pose)

    page.reload()
    expect(page.locator("#cover button")).to_be_enabled()
    assert traces(page) == untouched
    uncover(page, "Mira")
    card_on(page, 7).click()
    assert pose_on(page) == REST
    bend(page, CARDS[7])
    page.get_by_role("button", name="Ready").click()
    expect(page.locator("#cover")).to_contain_text("Jonas")
    assert traces(page) == untouched


def test_a_duel_on_a_small_phone_goes_by_face_and_then_card(visit, site):
    match = started(people(2), "dance", "duel", sharing=(0, 1), pace="relaxed", options={"cards": 16})
    red, blue, spare, *_ = state_of(match).grid
    for seat, pose in enumerate((REST, CARDS[blue])):
        move(match, seat, "uncover")
        move(match, seat, "ready", pose=list(pose))
    page = share(visit, site, match, SMALL_PHONE, reduced_motion="reduce")
    wait_to_hear(page, "Find the other monkey's card! Tap your face, then the card.")

    card_on(page, red).click()  # whose coconut would it be?
    pile_of(page, 0).dblclick()
    card_on(page, blue).click()
    card_on(page, spare).click()
    wait_to_hear(page, "Mira, now cover your own card!")
    expect(page.locator("#basket-0 .sought.team-0, #basket-1 .sought.team-0")).to_have_count(2)
    check_screen("race-duel", page)
    for key in ("2", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-nut]")).to_have_count(2)
    assert [(nut.seat, nut.card) for nut in state_of(match).coconuts] == [
        (0, blue),
        (1, state_of(match).grid[6]),
    ]

    for name in ("Mira is done", "Jonas is done", "Next"):
        page.get_by_role("button", name=name).click()
    wait_to_hear(page, "Jonas, take any card!")
    card_on(page, spare).click()
    wait_to_hear(page, "Jonas takes a card.")
    assert state_of(match).hands == ((), (spare,))
