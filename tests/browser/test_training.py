from contextlib import suppress

from playwright.sync_api import expect

from games.rules.base import IllegalMove
from games.rules.chance import Chance
from games.rules.dance.deck import CARDS
from stats.training.tasks import dance
from tests.support import loaded_die
from tests.support.coached import played_like
from tests.support.coco import coconut, make_move, sit
from tests.support.dancing import bend, card_on
from tests.support.matches import live, move, prompts_of, started, state_of
from tests.support.people import people
from tests.support.screens import assert_accessible, assert_fits_and_can_be_tapped, check_page
from tests.support.server import wait_until
from tests.support.voice import listen, wait_to_hear

SMALL_PHONE = {"width": 360, "height": 560}


def test_a_child_loses_a_match_trains_that_slip_and_sees_it_counted(visit, monkeypatch):
    monkeypatch.setattr(Chance, "choice", Chance.choice)  # so that the fair die comes back afterwards
    loaded_die.load(("arrows", "guess", "guess", "guess", "turn", "guess"))
    players = people(2)
    match = started(players, pace="relaxed", options={"target": 3, "clock": "off"})

    def close(seat):
        """Unless the server's clock has done it."""
        with suppress(IllegalMove):
            move(match, seat, "close")

    def rival_wins_a_monkey(hour):
        move(match, 1, "roll")
        move(match, 1, "guess", hour=hour, colour=state_of(match).inside(hour).colour)
        close(1)

    for seat in (0, 1):
        move(match, seat, "look", hour=12)
        close(seat)
    seen = state_of(match).inside(12).colour
    move(match, 0, "roll")
    move(match, 0, "swap", a=12, b=4)
    move(match, 1, "swap", a=6, b=8)
    rival_wins_a_monkey(2)
    move(match, 0, "roll")

    page = sit(visit, match, players[0], viewport=SMALL_PHONE, has_touch=True)
    before = live(match).move_count
    slip = {"type": "guess", "hour": 12, "colour": seen}  # that coconut is at 4 now
    make_move(page, lambda control: control.tap(), prompts_of(match)[0], slip)
    wait_until(lambda: live(match).move_count > before)
    close(0)
    rival_wins_a_monkey(6)
    move(match, 0, "roll")
    rival_wins_a_monkey(1)
    expect(page.locator("#ending h2")).to_contain_text("Jonas wins")

    listen(page)
    page.get_by_role("link", name="Try that again").tap()
    expect(page.locator('.opened[data-hour="12"]')).to_have_attribute("data-colour", str(seen))
    wait_to_hear(page, "Tap the green button to go on.")
    page.get_by_role("button", name="Got it").tap()
    wait_to_hear(page, "Where is")
    assert_fits_and_can_be_tapped(page)
    assert_accessible(page)
    coconut(page, 4).tap()
    expect(page.get_by_role("heading", name="You got 1 right this time!")).to_be_visible()
    page.locator(".veil .card").evaluate("card => card.getAnimations().forEach(each => each.finish())")
    assert_fits_and_can_be_tapped(page)
    page.get_by_role("link", name="Training").last.tap()
    expect(page.locator(".training-head")).to_contain_text("1 slip mended")
    expect(page.locator(".training-head")).to_contain_text("1 day played")
    for offer in page.locator(".offer").all():
        expect(offer).to_be_in_viewport(ratio=1)
    check_page(page, "training-home")


def test_the_dances_slips_are_spotted_and_bent_again(visit):
    mira, jonas = people(2)
    match = played_like("easy", mira, jonas, "dance", "duel", seed=4)
    page = visit(mira, f"/training/retry/{match.pk}/", SMALL_PHONE)
    expect(page.locator('#cards [aria-disabled="false"]')).to_have_count(4)
    spotting, bending = (slip.task for slip in mira.slips.order_by("number"))
    assert_fits_and_can_be_tapped(page)
    card_on(page, dance.solution(spotting)).click()
    ready = page.get_by_role("button", name="Ready")
    expect(ready).to_be_enabled()
    bend(page, CARDS[bending["card"]])
    ready.click()
    expect(page.locator(".totals")).to_contain_text("2 slips mended")
