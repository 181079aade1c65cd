import os
import random
from datetime import timedelta
from itertools import product

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.results import record_results
from stats.derived import catch_up
from tests.support.people import club_with, people
from tests.support.results import day, open_season, table
from tests.support.screens import DESKTOP, PHONE, check_page, shoot

VARIANTS = [("coco", "standard"), ("coco", "standard"), ("coco", "expert"), ("dance", "classic-professional")]


def club_after(matches):
    players, chance = people(8), random.Random(2)
    club = club_with(*players)
    season = open_season(club, players)
    tables = []
    for number in range(matches):
        game, variant = VARIANTS[number % len(VARIANTS)]
        seated = chance.sample(players, chance.choice([3, 4])) if number else players[:3]
        places = chance.sample(range(1, len(seated) + 1), len(seated))
        at = timezone.now() - timedelta(days=matches - number)
        length = int(chance.gauss(150, 30))
        tables.append(table(seated, places, at, club=club, game=game, variant=variant, length=length))
    record_results(tables)
    catch_up()
    return players[0], season


@pytest.mark.parametrize(("matches", "pictures"), [(0, [0, 0, 0]), (1, [3, 2, 2]), (120, [3, 2, 3])])
def test_every_chart_with_no_match_with_one_and_with_plenty(visit, matches, pictures):
    mira, season = club_after(matches)
    addresses = {
        "charts": "/clubs/jungle/statistics/charts/?game=coco",
        "season": f"/clubs/jungle/statistics/seasons/{season.pk}/",
        "player": f"/players/{mira.pk}/statistics/",
    }
    page = visit(mira, "/healthz")
    for (name, address), count in zip(addresses.items(), pictures, strict=True):
        page.set_viewport_size(PHONE)
        page.goto(address)
        expect(page.locator(".chart img")).to_have_count(count)
        assert page.locator(".chart table").count() == count
        assert page.locator(".chart .empty").count() == page.locator(".chart").count() - count
        page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
        if matches > 1 or (name, matches) == ("player", 0):
            check_page(page, f"{name}-{matches}")
        if os.environ.get("MONKEY_SCREENSHOTS"):
            for theme, size in product(("dark", "light"), (PHONE, DESKTOP)):
                page.emulate_media(color_scheme=theme)
                page.set_viewport_size(size)
                shoot(page, f"{name}-{matches}-{theme}")


def test_from_the_hall_of_fame_to_another_years_book(visit):
    mira, jonas, zoe = people(3)
    club = club_with(mira, jonas, zoe)
    open_season(club, [mira, jonas, zoe], ends_on=day(9).date(), closed_at=day(9))
    record_results([table([mira, jonas, zoe], at=day(number), club=club) for number in (0, 1, 400)])
    page = visit(mira, "/clubs/jungle/hall-of-fame/")
    expect(page.locator(".champions")).to_contain_text("Mira")
    check_page(page, "hall-of-fame")

    page.get_by_role("link", name="Yearbook").click()
    expect(page.get_by_role("heading", name="Yearbook 2025")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_text("Another year").click()
    page.locator("[name=year]").select_option("2024")
    expect(page.locator(".podiums")).to_contain_text("Champion")
    check_page(page, "yearbook")


def test_from_a_clubs_board_to_a_players_head_to_head(visit):
    mira, _ = club_after(40)
    page = visit(mira, "/clubs/jungle/", DESKTOP)
    page.get_by_role("link", name="Statistics", exact=True).click()
    page.get_by_role("link", name="Jonas").click()
    expect(page.get_by_role("heading", name="Trophies")).to_be_visible()
    check_page(page, "player")
    page.get_by_role("link", name="Statistics", exact=True).click()
    rivals = page.locator(".rivals tbody th")
    expect(rivals.first).to_have_text("Mira")

    page.wait_for_load_state()
    page.get_by_label("Find an opponent").fill("zoe")
    page.keyboard.press("Enter")
    expect(rivals).to_have_text(["Zoë"])
    page.get_by_label("Rating to chart").select_option("jungle.coco.expert")
    expect(page.locator(".legend").first).to_contain_text("Coco Crazy: Expert")
