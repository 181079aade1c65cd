from playwright.sync_api import expect

from games.rules.dance.deck import CARDS
from tests.support.people import person
from tests.support.screens import DESKTOP, check_page, shoot

# Notes each beat that the page shows, with the machine's true time, and counts the sounds that it starts.
LISTEN = """() => {
    const floor = document.querySelector("[data-floor]"), start = OscillatorNode.prototype.start;
    Object.assign(window, {beats: [], sounds: 0});
    OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };
    new MutationObserver(() => {
        const {phase, step, count} = floor.dataset;
        beats.push([`${phase} ${step} ${count}`, performance.timeOrigin + performance.now()]);
    }).observe(floor, {attributeFilter: ["data-count"]});
}"""
WRONG_CLOCK = "const trueNow = Date.now; Date.now = () => trueNow() + 3_601_234;"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def add(page, *cards):
    for card in cards:
        button(page, f"Add card {card + 1}").click()


def expect_pose(page, card):
    expect(page.locator(".floor-king [data-pose]")).to_have_attribute(
        "data-pose", " ".join(map(str, CARDS[card]))
    )


def expect_step(page, phase, step):
    page.wait_for_selector(f"[data-phase='{phase}'][data-step='{step}']")


def test_a_dance_is_made_learnt_drummed_saved_and_opened_by_its_link(visit):
    page = visit(person(), "/floor/", has_touch=True)
    check_page(page, "floor-empty")
    page.evaluate(LISTEN)
    add(page, 3, 9, 7, 12)
    button(page, "Step 2 of 4").tap()
    expect_pose(page, 9)
    button(page, "Take this step out").tap()
    expect_pose(page, 7)
    button(page, "Next step").press("Enter")
    expect_pose(page, 12)
    assert page.evaluate("sounds") == 0

    for _ in range(5):
        button(page, "Faster").tap()
    expect(button(page, "Faster")).to_be_disabled()
    button(page, "Drums").tap()
    shoot(page, "floor-count-in")
    expect_step(page, "dancing", 2)
    expect_step(page, "dancing", 0)
    shoot(page, "floor-dancing")
    shown = [beat for beat, _ in page.evaluate("beats") if not beat.startswith("silent")]
    phases = list(dict.fromkeys(beat[:-2] for beat in shown))
    assert phases == ["count-in 0", "dancing 0", "dancing 1", "dancing 2"]
    assert {beat[-1] for beat in shown} == set("01234")
    assert page.evaluate("sounds") > 8

    page.reload()
    button(page, "Save and share").tap()
    expect(page.get_by_role("link", name="Dance it")).to_be_visible()
    check_page(page, "floor-share")
    friend = visit(None, page.get_by_role("link", name="Dance it").get_attribute("href"), DESKTOP)
    expect(friend.locator(".floor-row .floor-card")).to_have_count(3)
    expect(friend.get_by_label("Beats a minute")).to_have_text("220")
    expect_pose(friend, 3)
    check_page(friend, "floor-linked")

    page.goto("/floor/")
    page.get_by_role("link", name="Open dance 1").tap()
    add(page, *range(9))
    expect(button(page, "Add card 20")).to_be_disabled()
    check_page(page, "floor-full")
    for width, height in ((360, 560), (800, 360)):
        page.set_viewport_size({"width": width, "height": height})
        button(page, "Add card 25").evaluate("card => card.scrollIntoView({block: 'center'})")
        expect(page.locator(".floor-row")).to_be_in_viewport(ratio=1)


def test_a_room_follows_its_king_on_the_same_beat_even_with_a_wrong_clock(visit):
    king = visit(None, "/floor/?steps=3-7&tempo=120", DESKTOP)
    button(king, "Dance together").click()
    check_page(king, "floor-king")
    dancer = visit(None, "/floor/")
    dancer.add_init_script(WRONG_CLOCK)
    dancer.goto(king.url)
    add(king, 12)
    expect_pose(dancer, 12)
    check_page(dancer, "floor-dancer")

    for page in (king, dancer):
        page.evaluate(LISTEN)
    button(dancer, "Tap for sound").click()
    button(king, "Drums").click()
    expect_step(dancer, "dancing", 1)
    led, followed = (dict(page.evaluate("beats")) for page in (king, dancer))
    gaps = sorted(abs(led[beat] - followed[beat]) for beat in led.keys() & followed.keys())
    assert len(gaps) >= 5
    assert gaps[len(gaps) // 2] < 250, "half a beat"
    assert dancer.evaluate("sounds")

    button(king, "Save and share").click()
    expect(king.get_by_role("link", name="steps=3-7-12")).to_be_in_viewport()
    expect(king.get_by_text("under “Your dances”")).to_be_visible()
    expect(button(king, "Drums")).to_have_attribute("aria-pressed", "true")
    check_page(king, "floor-king-saved")

    dancer.reload()
    expect_step(dancer, "dancing", 2)
    shoot(dancer, "floor-dancer-dancing")
    button(king, "Step 1 of 3").click()
    expect_step(dancer, "silent", 0)
    expect_pose(dancer, 3)
