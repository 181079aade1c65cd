import re

from django.urls import reverse
from playwright.sync_api import expect

from games.results import record_results
from leagues.actions.seasons import create_season
from leagues.models import League
from tests.support.people import club_with, people
from tests.support.results import day, played, table
from tests.support.screens import check_page


def test_filters_and_pages_live_in_the_address_and_the_back_button_works(visit):
    mira, jonas, zoe = people(3)
    record_results([table([jonas, mira], at=day(number)) for number in range(22)])
    played(mira, zoe, game="dance", variant="duel")
    page = visit(mira)
    page.get_by_role("link", name="My matches").click()
    rows = page.locator(".matches > li")
    expect(rows).to_have_count(20)
    page.evaluate("window.neverReloaded = true")

    page.get_by_text("Filter", exact=True).click()
    page.get_by_label("Game").select_option("coco")
    expect(page.locator("#count")).to_have_text("22 matches")
    page.get_by_role("link", name="Older").click()
    expect(rows).to_have_count(2)
    expect(page).to_have_url(re.compile(r"/history/\?game=coco&page=2$"))
    check_page(page, "history")
    page.get_by_label("Opponent").select_option(label="Zoë")
    expect(page.locator("#count")).to_have_text("No match fits these filters.")

    page.go_back()
    expect(rows).to_have_count(2)
    expect(page.get_by_label("Opponent")).to_have_value("")
    expect(page.get_by_label("Game")).to_have_value("coco")
    page.go_back()
    expect(rows).to_have_count(20)
    page.get_by_label("Variant").select_option("expert")
    expect(rows).to_have_count(0)
    page.get_by_label("Game").select_option("dance")
    expect(rows).to_have_count(1)
    expect(page.get_by_label("Variant")).to_have_value("")
    assert page.evaluate("window.neverReloaded")
    page.reload()
    expect(page.locator("#count")).to_have_text("1 match")

    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"since=([-0-9]+)", request.url)))
    page.get_by_label("From").press_sequentially("01012020")
    expect(page).to_have_url(re.compile("since=2020-01-01"))
    assert asked == ["2020-01-01"], "a year that is half typed is no step for the back button"


def test_an_organiser_makes_a_token_and_finds_the_reference_and_the_standings_to_embed(visit):
    mira, jonas = people(2)
    club = club_with(mira, jonas, is_public=True)
    league = League.objects.create(club=club, name="Ladder", rotation=["coco/standard"])
    create_season(league, [mira, jonas], in_process=True, format="open", starts_on=day(0).date())
    played(mira, jonas, at=day(1), club=club)
    page = visit(mira, reverse("api_tokens", args=[club.slug]))

    page.get_by_label("What is it for?").fill("Our spreadsheet")
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator("#secret")).to_contain_text("monkey_")
    check_page(page, "tokens")
    page.get_by_role("link", name="API reference").click()
    expect(page.get_by_role("heading", name="A leaderboard")).to_be_visible()
    check_page(page, "api-reference")
    page.goto(reverse("embed_league", args=[league.pk]))
    expect(page.locator("tbody tr").first).to_contain_text(re.compile(r"Mira\s+12"))
    check_page(page, "embed")
