from playwright.sync_api import expect

from accounts.models import User
from home.backups import archive
from tests.support.people import person
from tests.support.screens import DESKTOP, check_page


def test_the_owner_downloads_a_backup_and_nobody_else_does(visit, settings):
    owner, other = person("Olga"), person("Mira")
    User.objects.filter(player=owner).update(is_superuser=True)
    page = visit(owner, "/accounts/profile/")
    page.get_by_role("link", name="Your site").click()
    check_page(page, "site")
    page.get_by_role("link", name="Take a backup away").click()
    check_page(page, "backup")
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="Download").click()
    archive.checked_manifest(download.value.path())
    assert len(list(archive.rows_in(download.value.path(), "accounts_user"))) == 2
    assert not list(settings.DATA_DIR.glob(".download-*/*"))

    page = visit(other, "/site/backup/", viewport=DESKTOP)
    expect(page.get_by_role("heading", level=1)).to_have_text("This is not for you")
    check_page(page, "403")


def test_a_form_without_its_cookie(visit):
    page = visit(None, "/accounts/login/")
    page.context.clear_cookies()
    page.evaluate("document.querySelector('main form').submit()")
    expect(page.get_by_role("heading", level=1)).to_have_text("That page was too old")
    check_page(page, "csrf")


def test_a_browser_shows_why_a_post_of_60_mb_is_refused(visit):
    page = visit(None, "/accounts/login/")
    page.evaluate(
        """() => {
            const form = document.querySelector("main form"), chosen = new DataTransfer();
            chosen.items.add(new File([new Uint8Array(60e6)], "holiday.mp4"));
            const fields = { type: "file", name: "file" };
            form.appendChild(Object.assign(document.createElement("input"), fields)).files = chosen.files;
            form.enctype = "multipart/form-data";
            form.submit();
        }"""
    )
    expect(page.get_by_role("heading", level=1)).to_have_text("That is too large")
    check_page(page, "413")
