from playwright.sync_api import expect

from tests.support.parents import Family
from tests.support.screens import check_page


def test_a_parent_cries_off_and_the_browser_never_passes_the_link_on(visit):
    """Only a real browser shows that the referrer policy still lets a form through."""
    family = Family()
    family.play(1)
    page, referrers = visit(path=family.address), []
    page.on("request", lambda request: referrers.append(request.headers.get("referer", "")))

    page.get_by_role("button", name="Quillon cannot come").click()

    expect(page.get_by_role("button", name="Can come after all")).to_be_visible()
    check_page(page, "parent")
    assert any(referrers)
    assert not [each for each in referrers if family.address in each]
