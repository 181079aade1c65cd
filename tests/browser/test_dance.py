import json

from playwright.sync_api import expect

from games.models import Match, Result
from games.rules.dance.deck import CARDS, REST, matching_card
from tests.support.dancing import (
    bend,
    bend_with_keys,
    card_on,
    drag_with_finger,
    drag_with_mouse,
    pick_and_bend,
    pose_on,
    tap_twice,
    wait_for,
)
from tests.support.matches import move, rig, started, state_of
from tests.support.people import people, person
from tests.support.screens import (
    DESKTOP,
    PHONE,
    assert_accessible,
    assert_fits_and_can_be_tapped,
    check_page,
    shoot,
)
from tests.support.server import wait_until

WAIT_SCALE = 0.1
TELEVISION = {"width": 1920, "height": 1080}
PHONE_ON_ITS_SIDE = {"width": 640, "height": 360}
IN_ORDER = tuple(range(25))


def sit(visit, player, match, viewport=PHONE, **options):
    page = visit(player, f"/tables/{match.key}/", viewport, **options)
    expect(page.locator(".table[data-n]")).to_be_visible()
    return page


def check_screen(name, page, *wider):
    for each in (page, *wider):
        each.evaluate(
            """Promise.allSettled(document.getAnimations()
                .filter(each => each.effect.getTiming().iterations === 1).map(each => each.finished))"""
        )
        shoot(each, f"dance-{name}")
        assert_fits_and_can_be_tapped(each)
    assert_accessible(page)


def test_a_whole_match_by_finger_and_mouse(visit):
    players = people(3)
    match = started(players, "dance", "classic", pace="relaxed")
    phone = sit(visit, players[0], match, has_touch=True)
    desktop = sit(visit, players[1], match, DESKTOP, reduced_motion="reduce")
    third = sit(visit, players[2], match, reduced_motion="reduce")
    sent = []
    phone.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame))))
    phone.reload()
    expect(phone.locator(".table[data-n]")).to_be_visible()

    card_on(phone, 4).tap()
    bend(phone, CARDS[4], drag_with_finger)
    pick_and_bend(third, 12)
    card_on(desktop, 7).click()
    bend(desktop, CARDS[7])
    phone.get_by_role("button", name="Ready").tap()
    expect(desktop.get_by_label("ready, and singing")).to_have_count(2)
    assert {tuple(message["move"]) for message in sent if "move" in message} == {("type", "pose")}
    desktop.get_by_role("button", name="Ready").click()

    wait_for(phone, "search")
    for card in (7, 12):
        card_on(phone, card).tap()
    expect(desktop.locator("[data-nut]")).to_have_count(2)
    for card in (12, 4, 20):
        card_on(desktop, card).click()
    card_on(third, 12).click()
    expect(phone.locator("[data-nut]")).to_have_count(6)
    for page in (phone, third):
        page.get_by_role("button", name="Done").click()

    for words in ("Mira: first, in", "s too late", "Zoë: own card", "Jonas: nobody's card"):
        expect(phone.locator("#scoring")).to_contain_text(words)
    pages = (phone, desktop, third)
    for page in pages:
        page.get_by_role("button", name="Next").click()

    for page, card, drag in zip(
        pages, (0, 1, 2), (drag_with_finger, drag_with_mouse, tap_twice), strict=True
    ):
        wait_for(page, "bend", 2)
        pick_and_bend(page, card, drag)
    wait_for(phone, "search")
    for card in (1, 2):
        card_on(phone, card).tap()
    for name in ("Done", "Next"):
        for page in pages:
            page.get_by_role("button", name=name).click()

    expect(phone.get_by_role("heading", name="You win!")).to_be_visible()
    expect(desktop.get_by_role("heading", name="Mira wins!")).to_be_visible()
    loser = phone.locator(".dancing [data-pose]").first
    expect(loser).not_to_have_attribute("data-pose", loser.get_attribute("data-pose"))
    check_screen("finale", phone, desktop)
    placings = Result.objects.get(match=match).placings.order_by("place")
    assert [(placing.player.name, placing.score) for placing in placings] == [
        ("Mira", 4),
        ("Jonas", 1),
        ("Zoë", 0),
    ]
    phone.get_by_role("link", name="Result").click()
    expect(phone.get_by_text("Mira wins card 8.")).to_be_attached()


def test_a_half_bent_monkey_survives_a_push_in_mid_drag_and_a_reload(visit):
    players = people(3)
    match = started(players, "dance", "classic-professional", pace="relaxed")
    page = sit(visit, players[0], match)

    def drag_through_a_push(page, start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(end[0] + 20, end[1])
        move(match, 1, "ready", pose=list(CARDS[3]))
        expect(page.get_by_label("ready, and singing")).to_be_visible()
        page.mouse.move(*end)
        page.mouse.up()

    card_on(page, 12).click()
    bend(page, CARDS[12], drag_through_a_push, joints=[0])
    bend(page, CARDS[12], joints=range(4))
    half_bent = pose_on(page)
    wait_until(lambda: page.wait_for_timeout(30) or state_of(match).poses[0] == half_bent)
    page.reload()
    expect(page.locator(".model use[href$='#card-12']")).to_be_visible()
    assert pose_on(page) == half_bent != REST

    page.get_by_role("button", name="Pick another card").click()
    card_on(page, 14).click()
    expect(page.locator(".model use[href$='#card-14']")).to_be_visible()


def test_a_duel_by_keyboard_alone_with_a_mis_bent_monkey_and_the_pick(visit):
    players = people(2)
    match = started(players, "dance", "duel", pace="relaxed")
    rig(match, grid=IN_ORDER)
    page = sit(visit, players[0], match, reduced_motion="reduce")
    for _ in range(5):  # past the four buttons of the bar
        page.keyboard.press("Tab")
    expect(card_on(page, 12)).to_be_focused()
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    bend_with_keys(page, CARDS[8])
    assert pose_on(page) == CARDS[8]
    for key in ("ArrowUp", "Tab", "Enter"):
        page.keyboard.press(key)
    move(match, 1, "ready", pose=[*CARDS[9][:7], CARDS[9][7] + 40])

    wait_for(page, "search")
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#call")).to_contain_text("Now cover your own card!")
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    move(match, 1, "done")

    expect(page.get_by_role("button", name="Next")).to_be_focused()
    expect(page.locator("#scoring")).to_contain_text("Jonas: mis-bent, right shin 40° off")
    check_screen("mis-bent", page)
    page.keyboard.press("Enter")
    move(match, 1, "next")
    wait_for(page, "pick")
    check_screen("pick", page)
    page.keyboard.press("Enter")
    wait_for(page, "bend", 2)
    assert state_of(match).hands == ((8,), ())


def test_simple_has_one_monkey_and_fills_a_television(visit):
    players = people(4)
    match = started(players, "dance", "simple", pace="relaxed")
    page = sit(visit, players[1], match)
    television = visit(None, f"/watch/{match.watch_key}/", TELEVISION, reduced_motion="reduce")
    expect(card_on(page, 3)).to_be_disabled()
    move(match, 0, "ready", pose=list(CARDS[3]))
    wait_for(page, "search")
    expect(television.locator(".figure.is-shown")).to_have_count(1)
    # Two taps before any answer: the one coconut is down at once, and the second tap drops nothing.
    falling = page.evaluate(
        """() => {
            for (const card of [3, 5]) document.querySelector(`#card-${card}`).click();
            return document.querySelectorAll(".is-falling").length;
        }"""
    )
    assert falling == 1
    expect(television.locator("[data-nut]")).to_have_count(1)
    expect(page.locator(".is-falling")).to_have_count(0)
    check_screen("simple", television, page)


def test_the_screens_before_the_reveal(visit):
    players = people(3)
    match = started(players, "dance", "classic-beginner", pace="relaxed")
    page = sit(visit, players[0], match)
    move(match, 1, "ready", pose=list(CARDS[7]))
    expect(page.locator(".is-singing")).to_have_count(1)
    check_screen("choose", page)
    # The second tap of two comes down on the picked card, which would shut the workshop.
    card = state_of(match).grid[2]
    box = card_on(page, card).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + 8
    page.mouse.dblclick(*spot)
    assert page.evaluate("spot => Boolean(document.elementFromPoint(...spot).closest('.model'))", spot)
    expect(page.get_by_role("button", name="Ready")).to_be_disabled()  # an unbent monkey can only lose
    bend(page, CARDS[card], joints=range(4))
    expect(page.get_by_role("button", name="Ready")).to_be_enabled()
    check_screen("bend", page)
    for viewport in (DESKTOP, PHONE_ON_ITS_SIDE, PHONE):
        page.set_viewport_size(viewport)
        shoot(page, "dance-bend")
        assert_fits_and_can_be_tapped(page)
        assert page.locator(".bender").bounding_box()["width"] >= 270
    rig(match, phase="count-in", waiting_for=())
    page.reload()
    expect(page.locator(".count")).to_have_text("1")
    expect(page.locator(".dancers [data-pose]")).to_have_count(0)
    check_screen("count-in", page)


def test_the_fullest_scoring_fits_a_phone(visit):
    players = [person(name) for name in ("Maximiliane von Berg", "Bartholomew Okafor", "Zoë", "Léa")]
    match = started(players, "dance", "classic-professional", pace="relaxed")
    page = sit(visit, players[0], match, reduced_motion="reduce")
    desktop = sit(visit, players[1], match, DESKTOP, reduced_motion="reduce")
    for seat, pose in enumerate((CARDS[0], CARDS[1], CARDS[2], REST)):
        move(match, seat, "ready", pose=list(pose))
    wait_for(page, "search")
    for seat in range(4):
        for card in (0, 10 + seat):
            move(match, seat, "place", card=card)
    expect(page.locator("[data-nut]")).to_have_count(8)
    check_screen("four", page, desktop)
    for seat in range(4):
        move(match, seat, "place", card=20 + seat)
    wait_for(page, "score")
    check_screen("four-score", page, desktop)
    for each in (page, desktop):
        boxes = each.locator("#scoring, .outcome")
        assert boxes.evaluate_all("boxes => boxes.every(box => box.scrollHeight <= box.clientHeight)")


def test_following_the_pointing_hand_bends_the_right_monkey(visit):
    page = visit(person(), "/games/dance/rules/")
    check_page(page, "dance-rules")
    page.get_by_role("button", name="Learn by playing").click()
    expect(page.locator(".table[data-n]")).to_be_visible()

    def route():
        return page.locator(".pointer").evaluate(
            """hand => {
                const origin = hand.parentElement.getBoundingClientRect();
                const frames = hand.getAnimations()[0].effect.getKeyframes();
                return [frames[0], frames.at(-1)].map(frame => new DOMMatrix(frame.transform))
                    .map(({e, f}) => [origin.left + e, origin.top + f]);
            }"""
        )

    page.mouse.click(*route()[0])
    check_screen("guided", page)
    for _ in range(4):  # two hands and two feet
        start, end = route()
        if start != end:
            drag_with_mouse(page, start, end)
    match = Match.objects.get()
    grid = state_of(match).grid
    assert matching_card(pose_on(page), IN_ORDER, 29) == grid[len(grid) // 2]
    page.mouse.click(*route()[0])
    wait_for(page, "search")
    expect(page.locator(".pointer svg")).to_be_visible()


def test_the_guide_warns_that_a_mis_bent_monkey_costs_and_offers_a_duel(visit):
    players = people(3)
    match = started(players, "dance", "classic-beginner", pace="relaxed", guided=True)
    rig(match, round=3)
    page = sit(visit, players[0], match, reduced_motion="reduce")
    card_on(page, 12).click()
    expect(page.locator("#ready.is-costly")).to_be_visible()
    bend(page, CARDS[12])
    expect(page.locator("#ready:not(.is-costly)")).to_be_enabled()

    page.goto("/games/dance/rules/")
    page.get_by_role("button", name="Learn the duel").click()
    expect(page.locator(".dance-board[data-duel] .pointer svg")).to_be_visible()


def test_the_guide_stays_for_a_duel_in_which_mistakes_cost(visit):
    players = people(2)
    match = started(players, "dance", "duel-beginner", pace="relaxed", guided=True)
    rig(match, grid=IN_ORDER, round=3)
    page = sit(visit, players[0], match, reduced_motion="reduce")

    def wait_for_the_hand_on(card):
        page.wait_for_function(
            """card => {
                const hand = document.querySelector(".pointer:not([hidden])");
                const origin = hand.parentElement.getBoundingClientRect();
                const {e, f} = new DOMMatrix(hand.getAnimations()[0].effect.getKeyframes().at(-1).transform);
                return document.elementFromPoint(origin.left + e, origin.top + f).closest(`#card-${card}`);
            }""",
            arg=card,
        )

    wait_for_the_hand_on(12)
    card_on(page, 12).click()
    bend(page, CARDS[12])
    page.get_by_role("button", name="Ready").click()
    move(match, 1, "ready", pose=list(CARDS[3]))
    wait_for(page, "search")
    wait_for_the_hand_on(3)
    expect(page.locator(".is-banned.is-costly")).to_have_attribute("data-card", "12")
    card_on(page, 3).click()
    wait_for_the_hand_on(12)
    expect(page.locator(".is-banned")).to_have_count(0)


def test_practice_shows_how_close_each_limb_is(visit):
    page = visit(None, "/")
    page.add_init_script("Math.random = () => 0.5")  # the same cards each time
    page.get_by_role("link", name="Practise bending").click()
    expect(page.locator(".pointer svg")).to_be_visible()
    card = int(page.locator(".model use").get_attribute("href").split("-")[-1])
    bend(page, CARDS[card], joints=(0, 1))
    expect(page.locator(".gauge").nth(0)).to_have_class("gauge is-good")
    expect(page.locator(".gauge").nth(1)).to_have_class("gauge")
    check_screen("practice", page)
    page.set_viewport_size(DESKTOP)
    bend(page, CARDS[card])
    expect(page.get_by_text("That matches!")).to_be_visible()
    check_screen("practice", page)
    page.get_by_role("button", name="Next card").click()
    assert pose_on(page) == REST
