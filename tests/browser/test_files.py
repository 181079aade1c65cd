from pathlib import Path

from playwright.sync_api import expect

from leagues.files.limits import MAX_BYTES
from tests.support.people import club_with, person
from tests.support.screens import DESKTOP, PHONE, check_page

EXPORT = Path(__file__).parents[1] / "leagues/files/samples/bgstats.json"


def test_from_a_pasted_roster_to_imported_and_exported_results(visit):
    owner = person("Olivia")
    club_with(owner)
    page = visit(owner, "/clubs/jungle/files/")
    check_page(page, "files")
    page.get_by_role("link", name="Import a roster").click()
    check_page(page, "files-roster")
    page.get_by_label("Or paste").fill("name\trole\nKofi Mensa\tboss\nOlga Novak\t")
    page.get_by_role("button", name="Show a preview").click()
    expect(page.get_by_text("Row 2: “boss” is not a role")).to_be_visible()
    check_page(page, "files-faults")
    page.get_by_label("Mend the pasted cells").fill("name\trole\nKofi Mensa\torganiser\nOlga Novak\t")
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("People added: 2.")).to_be_visible()

    page.goto("/clubs/jungle/files/results/")
    check_page(page, "files-results")
    chooser = page.get_by_label("Choose a file")
    chooser.set_input_files({"name": "huge.csv", "mimeType": "text/csv", "buffer": bytes(MAX_BYTES + 1)})
    expect(chooser).to_have_js_property("validationMessage", "This file is too large. Split it.")
    chooser.set_input_files(EXPORT)
    page.get_by_role("button", name="Show a preview").click()
    page.get_by_text("Which games in the file are ours?").click()
    page.get_by_label("Affentanz").select_option(label="Monkeys' Dance")
    page.get_by_label("It is Kofi Mensa").check()
    check_page(page, "files-questions")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_label("Duel, professional").check()
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_text("3 new results")).to_be_visible()
    page.set_viewport_size(DESKTOP)
    check_page(page, "files-ready")
    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Results added: 3.")).to_be_visible()

    page.goto("/clubs/jungle/files/")
    with page.expect_download() as download:
        page.get_by_role("link", name="All results CSV").click()
    assert "duel-professional,Kofi Mensa,1,8" in Path(download.value.path()).read_text("utf-8")
