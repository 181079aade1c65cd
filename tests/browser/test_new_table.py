from playwright.sync_api import expect

from games.models import Match
from tests.support.screens import check_page


def test_a_visitor_opens_a_table_from_the_first_screen_or_with_own_rules(visit):
    page = visit(path="/games/dance/new/", viewport={"width": 360, "height": 560})
    opens = page.get_by_role("button", name="Open the table")
    expect(opens).to_be_in_viewport(ratio=1)
    check_page(page, "new-table")
    page.get_by_role("radio", name="2", exact=True).check()
    expect(page.get_by_role("radio", name="Normal about 10 minutes")).to_be_attached()
    page.get_by_role("radio", name="Own rules").check()
    page.get_by_label("Cards to win").select_option("5")
    expect(page.get_by_role("radio", name="Own rules about 6 minutes")).to_be_checked()
    page.get_by_role("radio", name="No clock").check()
    check_page(page, "new-table-own")
    opens.click()
    page.wait_for_url("**/tables/*/")
    assert Match.objects.get().options == {"target": 5, "clock": "off"}
