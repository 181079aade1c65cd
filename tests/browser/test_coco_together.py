"""Coco Crazy with several children at one tablet."""

import random
import re

from playwright.sync_api import Locator, expect

from tests.support.coco import COLOUR_NAMES, catch_up, coconut, hold_the_clock, make_move, open_tablet, sit
from tests.support.matches import good_move, live, prompts_of, started, state_of
from tests.support.people import people
from tests.support.screens import assert_fits_and_can_be_tapped, shoot
from tests.support.server import wait_until
from tests.support.voice import said, wait_to_hear

WAIT_SCALE = 0.02
# Seat 0 rolls three guesses. Seat 1, which has help, a guess and a joker.
ROLLS = ("guess", "guess", "eyes", "arrows", "guess", "joker", "guess", "turn", "guess")
SECRET = re.compile(r'#gang-|class="memo|<li data-hour|monkeys at \d')

# Notes, in order, each guess's outcome and each cover, and whether any note lay on the board meanwhile.
WATCH = """() => {
    window.sights = [];
    new MutationObserver(changes => {
        for (const {target, addedNodes, type} of changes) {
            if (type === 'attributes' && target.matches('.claim')) {
                const isVisible = target.checkVisibility({visibilityProperty: true});
                sights.push(isVisible && !document.querySelector('.memo') ? target.className : 'unseen');
            }
            if ([...addedNodes].some(node => node.matches?.('#cover:not([hidden])'))) sights.push('cover');
        }
    }).observe(document.body, {subtree: true, childList: true, attributeFilter: ['class']});
}"""


def childs_move(current, seat, luck):
    """Seat 0 guesses right and the others wrong. A joker is a swap."""
    state, chosen = current.table.game, good_move(current, seat, luck)
    if state.prompts[seat].kind == "joker":
        return {"type": "swap", "a": state.hours[0], "b": state.hours[3]}
    if chosen["type"] == "guess" and seat:
        chosen["colour"] = (chosen["colour"] + 1) % 6
    return chosen


def test_three_on_a_tablet_and_one_far_away_play_to_the_end_and_no_secret_stays_or_is_spoken(visit, site):
    players = people(4)
    match = started(players, sharing=(0, 1, 2), helped=(1,), options={"target": 3, "clock": "off"})
    tablet, far_away = open_tablet(visit, site, match), sit(visit, match, players[3], has_touch=True)
    tablet.evaluate(WATCH)
    luck, named = random.Random(1), []
    while prompts := prompts_of(match):
        current, seat = live(match), min(prompts)
        prompt, page = prompts[seat], far_away if seat == 3 else tablet
        catch_up(tablet, match)
        has_notes = seat == 1 and prompt.kind in ("guess", "joker", "close")
        is_open = page is tablet and prompt.kind == "close"
        assert bool(SECRET.search(tablet.content())) == (has_notes or is_open), (seat, prompt)
        assert bool(tablet.locator(".memo").count()) == has_notes
        if is_open:
            expect(tablet.locator(".opened")).to_contain_text(
                COLOUR_NAMES[state_of(match).opened[seat].colour]
            )
        elif page is tablet:
            tablet.wait_for_function("name => stub.said.at(-1)?.includes(name)", arg=players[seat].name)
        chosen = childs_move(current, seat, luck)
        named += [COLOUR_NAMES[chosen["colour"]].lower()] if "colour" in chosen else []
        make_move(page, Locator.tap, prompt, chosen)
        wait_until(lambda before=current.move_count: live(match).move_count > before)

    assert (state_of(match).rolls, [len(held) for held in state_of(match).monkeys]) == (9, [3, 0, 0, 0])
    for page in (tablet, far_away):
        expect(page.locator("#ending h2")).to_have_text("Mira wins!")
    wait_to_hear(tablet, "Mira wins!")
    heard = " ".join(said(tablet))
    assert re.findall(rf"\b(?:{'|'.join(COLOUR_NAMES)}|empty|clock)\b", heard, re.IGNORECASE) == named
    for sentence in (
        "Win 3 different monkeys! Mira! Look into a coconut.",
        "Look, and remember!",
        f"Yes! Mira wins the {named[0]} monkey!",
        f"Jonas says {named[1]}. No monkey this time.",
        "Jonas! Look, swap or guess?",
        "Now the other one.",
        f"It is {players[3].name}’s turn.",
    ):
        assert sentence in said(tablet)
    looks, took, missed = ["cover"] * 3, ["claim took"], ["claim missed", "cover"]
    with_notes = ["cover"]
    assert (
        tablet.evaluate("sights")
        == looks + took + with_notes + missed + looks + took + with_notes + missed + took
    )


def test_a_second_tab_and_a_reload_show_who_is_looking_and_not_what_they_see(visit, site):
    match = started(people(8), variant="big-table", sharing=range(8), helped=(0,), pace="relaxed")
    tablet = open_tablet(visit, site, match, reduced_motion="reduce")
    second = tablet.context.new_page()
    second.goto(match.get_absolute_url())
    assert_fits_and_can_be_tapped(tablet)
    coconut(tablet, 4).tap()
    tablet.locator("#cover button").tap()
    expect(tablet.locator(".opened")).to_be_visible()
    hold_the_clock(match)
    shoot(tablet, "coco-together-open")
    tablet.reload()
    for page in (tablet, second):
        catch_up(page, match)
        expect(page.locator("#ask")).to_have_text("Mira is looking…")
        expect(page.locator('.peek[data-hour="4"]')).to_be_attached()
        assert not SECRET.search(page.content())
