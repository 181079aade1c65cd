from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from leagues.actions import evenings, seasons
from tests.support.evenings import evenings_of, record_all, sitting
from tests.support.leagues import owner_of, play_season, record, season_of
from tests.support.screens import assert_accessible

BOXES = [(f"Box {n}", ("coco", "dance")[n % 2], 4) for n in range(1, 15)]
SMALL, LARGE = {"width": 1024, "height": 768}, {"width": 1920, "height": 1080}
MEASURE = """() => {
    dispatchEvent(new Event('resize'));
    const slide = document.querySelector('.is-on');
    const frame = slide.querySelector('.fitted').getBoundingClientRect();
    const faces = [...slide.querySelectorAll('.avatar')].map(face => face.getBoundingClientRect());
    return {
        inside: faces.filter(face => face.right <= frame.right && face.bottom <= frame.bottom + 1).length,
        smallest: Math.min(...faces.map(face => face.width)),
        scrolls: document.documentElement.scrollHeight > innerHeight || frame.bottom > innerHeight,
    };
}"""


def assert_shows(page, faces):
    for screen in (LARGE, SMALL):
        page.set_viewport_size(screen)
        seen = page.evaluate(MEASURE)
        assert (seen["inside"], seen["scrolls"]) == (faces, False)
        assert seen["smallest"] >= screen["height"] / 24


def tell(page):
    """The server is another process, and hears no news from this one."""
    page.evaluate("htmx.trigger('.slides', 'news')")


def test_sixty_children_fit_and_the_screen_follows_their_evening(visit):
    season = evenings_of(60, BOXES, round_count=1, sittings=2, counted=1)
    page = visit(owner_of(season), "/", SMALL)
    page.clock.install()
    page.goto(season.get_absolute_url() + "projector/")
    on_show = page.locator(".slide.is-on")

    evenings.start_sitting(sitting(season), in_process=True)
    tell(page)
    expect(page.get_by_role("timer")).to_be_visible()
    assert_shows(page, 60)
    first, second, *_ = sitting(season).fixtures.all()
    record(first)
    tell(page)
    winner = on_show.locator(".won").element_handle()
    page.context.set_offline(True)
    record(second)
    page.clock.fast_forward("13:30")
    expect(page.get_by_text("Two minutes left")).to_be_visible()
    page.clock.fast_forward("02:00")
    expect(page.get_by_text("Time", exact=True)).to_be_visible()
    page.context.set_offline(False)
    expect(on_show.locator(".won")).to_have_count(2)
    assert winner.evaluate("face => face.isConnected"), "an update would restart its animation"
    assert_accessible(page)

    record_all(sitting(season))
    tell(page)
    expect(page.locator(".slide")).to_have_count(3)
    for title in ("Next: Evening 1, sitting 2", "Standings"):
        page.clock.fast_forward(15_000)
        expect(on_show.locator("h2")).to_have_text(title)
    assert_shows(page, 56)

    evenings.end_evening(season, 1, in_process=True)
    tell(page)
    expect(on_show.locator("h2")).to_have_text("The best of evening 1")
    expect(on_show.locator(".place-1 .winners")).to_be_visible()
    assert_shows(page, 14)


def test_a_podium_is_revealed_from_third_to_first_and_calmly_on_request(visit):
    season = season_of(4, round_count=1)
    play_season(season)
    seasons.close_season(season)
    page = visit(owner_of(season), "/", SMALL, reduced_motion="reduce")
    page.clock.pause_at(timezone.now() + timedelta(hours=1))
    page.goto(season.get_absolute_url() + "projector/")
    revealed = page.locator(".winners bdi:visible")
    for names in ([], ["J002"], ["J001", "J002"], ["J000", "J001", "J002"]):
        expect(revealed).to_have_text(names)
        assert page.evaluate("document.getAnimations().length") == 0
        page.clock.run_for(3000)
