import random
import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from home.demo.playing import Entrant, Sitting, play_online
from tests.support.people import people
from tests.support.results import day
from tests.support.screens import assert_accessible, assert_fits_and_can_be_tapped, check_page, shoot


def picture(page):
    """What can be read and named on the table, as a screen reader would get it."""
    return page.locator(".stage").aria_snapshot()


@pytest.mark.parametrize(("game", "variant"), [("coco", "standard"), ("dance", "classic")])
def test_stepping_through_a_replay(visit, game, variant):
    players = people(3)
    sitting = Sitting(game, variant, [Entrant(player, "medium") for player in players], None, day(0))
    result = play_online(sitting, random.Random(2))
    page = visit(players[0], reverse("result", args=[result.pk]))
    check_page(page, f"result-{game}")
    table, caption = page.locator(".replay"), page.locator(".commentary")
    on, back = page.get_by_role("button", name="Step on"), page.get_by_role("button", name="Step back")

    def arrived():
        number = caption.locator("strong").inner_text().removeprefix("Move ") or "0"
        expect(table).to_have_attribute("data-n", number)
        return int(number)

    page.get_by_role("link", name="Watch again").click()
    expect(caption).to_contain_text("The table is laid.")
    laid, numbers = picture(page), []
    for _ in range(14):
        on.click()
        numbers.append(arrived())
    assert numbers == sorted(set(numbers))
    stepped_to = picture(page)
    assert stepped_to != laid
    shoot(page, f"replay-{game}")
    assert_fits_and_can_be_tapped(page)
    assert_accessible(page)

    # Stepping there, stepping back to there, and a link to there must all show the same.
    on.click()
    arrived()
    back.click()
    assert (arrived(), picture(page)) == (numbers[-1], stepped_to)
    expect(page).to_have_url(re.compile(rf"\?move={numbers[-1]}$"))
    page.reload()
    expect(table).to_have_attribute("data-n", str(numbers[-1]))
    assert picture(page) == stepped_to

    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function(
        "n => Number(document.querySelector('.replay').dataset.n) > n", arg=numbers[-1] + 2
    )
    page.get_by_role("button", name="Pause").click()
    paused_at = arrived()
    page.wait_for_timeout(300)
    assert arrived() == paused_at

    page.locator(".eyes summary").click()
    page.get_by_role("link", name="Jonas").click()
    expect(page).to_have_url(re.compile(r"move=[1-9]\d*&seat=1$"))
    expect(on).to_be_enabled()
    page.get_by_role("slider", name="Place in the match").press("End")
    expect(page.locator("#ending h2")).to_be_visible()
    shoot(page, f"replay-end-{game}")
    back.click()
    expect(page.locator("#ending")).to_be_hidden()
    assert arrived() == result.match.move_count
