from playwright.sync_api import expect

from leagues.actions import recording, rounds
from tests.support.leagues import in_order, owner_of, record, route, row_of, season_of, seated
from tests.support.screens import check_page

SMALL_PHONE = {"width": 360, "height": 560}


def save(page, reason, button):
    page.get_by_label("Why?").fill(reason)
    page.get_by_role("button", name=button, exact=True).click()


def test_two_phones_mend_an_evening(visit):
    season = season_of(12, round_count=1, table_size=4)
    round_, owner = season.rounds.get(), owner_of(season)
    first, second, third = round_.fixtures.all()
    result = record(first)
    rounds.call_off(third)

    # The other phone enters the table while this one has no connection.
    page = visit(owner, round_.get_absolute_url(), SMALL_PHONE)
    page.context.set_offline(True)
    page.locator("#table-2 label.face").last.click()
    page.locator("#table-2").get_by_role("button", name="Save").click()
    recording.record_fixture(second, in_order(seated(second)), owner)
    page.context.set_offline(False)
    expect(page.locator("#outbox")).to_contain_text("has a result already: 1.")
    check_page(page, "entered-twice")
    page.get_by_role("link", name="Correct it").click()
    save(page, "I watched this table", "Save the correction")
    expect(page.get_by_role("link", name="Order by score")).to_be_visible()
    expect(page.locator("#outbox")).to_be_empty()
    check_page(page, "out-of-order")
    assert row_of(season, seated(second)[-1]).wins == 1

    winner, *_, last = result.placings.all()
    other = visit(owner, route("correct", result.pk), SMALL_PHONE)
    page.goto(route("correct", result.pk))
    other.get_by_label(f"Player, now {winner.player.name}").select_option(label=seated(second)[0].name)
    save(other, "They swapped", "Save the correction")
    check_page(other, "swap")
    other.get_by_role("button", name="Yes, correct both").click()
    expect(other.get_by_text("Table 2 has been corrected too.")).to_be_visible()
    page.get_by_label(f"Score of {last.player.name}").fill("1")
    save(page, "Miscounted", "Save the correction")
    expect(page.get_by_role("alert").filter(has_text="They swapped")).to_be_in_viewport()
    expect(page.get_by_label(f"Score of {last.player.name}")).to_have_value("1")
    check_page(page, "changed-meanwhile")

    rounds.close_round(round_, in_process=True)
    page.goto(round_.get_absolute_url())
    page.locator("#table-3").get_by_text("More").click()
    page.get_by_role("link", name="Enter its sheet").click()
    page.locator("[name=won]").first.check()
    name, won = (page.locator(".played").first.locator("label").nth(n).bounding_box() for n in (0, 1))
    assert abs(name["y"] - won["y"]) < 2, "a name and its tick for winning share a line"
    check_page(page, "late-sheet")
    save(page, "Found in a bag", "Save")
    page.get_by_role("link", name="Change the order of that day").click()
    page.get_by_label("New number of result 3").fill("1")
    check_page(page, "day-order")
    save(page, "It was played first", "Save the order")
    expect(page.locator(".day-order > li").first).to_contain_text(seated(third)[0].name)
