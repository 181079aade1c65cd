import pytest
from playwright.sync_api import expect

from tests.support.coco import (
    asking,
    at_step,
    coconut,
    hold_the_clock,
    open_tablet,
    roll,
    sit,
    wait_for_opening,
)
from tests.support.matches import move, started, state_of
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

SIDEWAYS = {"width": 640, "height": 360}
SHORT_PHONE = {"width": 360, "height": 560}
TABLETS = ({"width": 768, "height": 1024}, {"width": 1024, "height": 700})
TELEVISION = {"width": 1920, "height": 1080}
HAULS = ((0, 2), (0, 1, 3, 5), (0,), (0, 4), (0, 1, 2), (0, 5), (), (3,))


def assert_laid_out(page):
    page.evaluate(
        "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )  # measure.js
    assert_fits_and_can_be_tapped(page)
    faults = page.evaluate(
        """() => {
            const boxes = [...document.querySelectorAll('.coco-seat, .coco-board, .coco-panel')];
            return boxes.filter(element => {
                const box = element.getBoundingClientRect();
                const overlaps = boxes.filter(other => other !== element)
                    .map(other => other.getBoundingClientRect())
                    .some(other => box.left < other.right - 1 && other.left < box.right - 1
                        && box.top < other.bottom - 1 && other.top < box.bottom - 1);
                const spills = element.matches('.coco-panel') && element.scrollHeight > element.clientHeight;
                return overlaps || spills || box.right > innerWidth || box.bottom > innerHeight;
            }).map(element => element.id || element.className);
        }"""
    )
    assert not faults


def check_screen(page, name, sizes=(DESKTOP, SIDEWAYS, PHONE)):
    for size in sizes:
        page.set_viewport_size(size)
        shoot(page, f"coco-{name}")
        assert_laid_out(page)
    assert_accessible(page)


def test_eight_experts_through_a_joker_a_ban_and_an_empty_coconut(visit):
    players = people(8)
    banned = (3, 0, None, 4, 1, None, 2, 3)
    match = asking(players, "joker", variant="big-table-expert", monkeys=HAULS, banned=banned)
    page = sit(visit, match, players[0], has_touch=True, reduced_motion="reduce")
    television = visit(None, f"/watch/{match.watch_key}/", TELEVISION, reduced_motion="reduce")
    expect(television.locator("#seat-0.is-acting")).to_be_visible()
    assert match.key not in television.content()
    expect(television.locator(".stage button")).to_have_count(0)
    check_screen(television, "watch", [TELEVISION])
    check_screen(page, "joker")

    page.get_by_role("button", name="Swap").tap()
    coconut(page, 4).tap()
    check_screen(page, "swap")
    page.get_by_role("button", name="Choose something else").tap()
    page.get_by_role("button", name="Guess").tap()
    coconut(page, 12).tap()
    expect(page.get_by_role("button", name="Green (banned)")).to_be_disabled()
    check_screen(page, "colours")

    page.get_by_role("button", name="Blue").tap()
    wait_for_opening(page, match, "Empty")
    expect(television.locator("#seat-0")).to_contain_text("may not name blue")
    assert television.locator(".opened").count() == 0
    check_screen(page, "empty", [PHONE])


@pytest.mark.parametrize("count", [4, 6])
def test_smaller_tables_fit_even_with_a_long_name(visit, count):
    players = [*people(count - 1), person("Maximiliane Wolkenstein")]
    match = asking(players, "roll", monkeys=HAULS[:count])
    page = sit(visit, match, players[0], reduced_motion="reduce")
    for size in (DESKTOP, SIDEWAYS, PHONE):
        page.set_viewport_size(size)
        shoot(page, f"coco-roll-{count}")
        assert_laid_out(page)
    if count == 4:
        assert_accessible(page)


@pytest.mark.parametrize("helped", [(0,), ()], ids=["notes-from-the-server", "begun-in-1.0.0"])
def test_the_hand_alone_leads_a_beginner_to_a_monkey_late_in_the_match(visit, monkeypatch, helped):
    players = people(2)
    match = asking(players, "joker", options={"guided": True, "helped": helped}, monkeys=((0, 3, 4, 5), ()))
    page = sit(visit, match, players[0], has_touch=True, reduced_motion="reduce")
    pointed_at = page.locator("button:has(.hand)")
    shoot(page, "coco-guide-joker")
    assert_laid_out(page)
    pointed_at.tap()
    at_step(page, "look")
    check_screen(page, "guide-look")
    pointed_at.tap()
    wait_for_opening(page, match, "Orange")
    shoot(page, "coco-guide-open")
    assert_laid_out(page)
    pointed_at.tap()
    expect(page.locator('.nut[data-hour="2"] .memo')).to_be_visible()

    wait_until(lambda: state_of(match).prompts[1])
    roll(match, 1, "joker", monkeypatch)
    move(match, 1, "swap", a=2, b=8)
    roll(match, 0, "turn", monkeypatch)
    roll(match, 1, "joker", monkeypatch)
    move(match, 1, "swap", a=11, b=7)
    roll(match, 0, "guess", monkeypatch)
    if helped:
        page.reload()
    at_step(page, "guess")
    pointed_at.tap()
    at_step(page, "colour")
    shoot(page, "coco-guide-colour")
    assert_laid_out(page)
    pointed_at.tap()
    expect(page.locator("#seat-0 .held", has_text="orange")).to_be_visible()
    assert state_of(match).monkeys[0] == (0, 1, 3, 4, 5)


def test_seven_faces_on_my_coconut_leave_its_inside_clear(visit):
    players = people(8)
    match = started(players, variant="big-table", pace="relaxed")
    page = sit(visit, match, players[0], reduced_motion="reduce")
    for seat in (*range(1, 8), 0):
        move(match, seat, "look", hour=4)
        hold_the_clock(match)
    at_step(page, "close")
    shoot(page, "coco-crowded")
    gaps = page.locator(".peek .avatar").evaluate_all(
        """faces => faces.map(face => {
            const [a, b] = [face, document.querySelector('.opened')].map(it => it.getBoundingClientRect());
            const [across, down] = [a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom];
            return (Math.hypot(across, down) - a.width) / b.width;
        })"""
    )
    assert [gap > 0.95 for gap in gaps] == [True] * 7  # 1: the face touches the rim from outside


@pytest.mark.parametrize(("count", "variant"), [(2, "expert"), (6, "expert"), (8, "big-table-expert")])
def test_the_fullest_panel_of_a_shared_device_fits(visit, site, count, variant):
    players = [person("Maximiliane Wolkenstein"), *people(count - 1)]
    terms = {"sharing": range(count), "options": {"target": 3}}
    hauls = {"monkeys": ((0, 2),) * count, "banned": (3,) * count}
    match = asking(players, "joker", 0, variant, terms, **hauls)
    page = open_tablet(visit, site, match, reduced_motion="reduce")
    page.get_by_role("button", name="Guess").tap()
    coconut(page, 12).tap()
    for size in (*TABLETS, SIDEWAYS, SHORT_PHONE):
        page.set_viewport_size(size)
        assert_laid_out(page)
        shoot(page, f"coco-together-{count}")


def test_the_rules_page_marks_rulings_and_starts_the_guide(visit):
    page = visit(None, "/games/coco/rules/")
    check_page(page, "coco-rules")
    expect(page.locator("li", has_text="Exactly a quarter").locator(".ruling")).to_be_visible()
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".nut .hand")).to_be_visible()
