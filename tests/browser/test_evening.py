"""The club hour, run from a phone: 22 children, two boxes and three tablets."""

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Result
from leagues.actions import rounds
from leagues.models import Round
from tests.support.evenings import evenings_of, sitting
from tests.support.leagues import entrants, owner_of, seated
from tests.support.matches import rig
from tests.support.screens import check_page, shoot

MOST_TAPS = 29
TABLET = {"width": 1024, "height": 768}


class Phone:
    """Counts each tap that reaches the page, and each question that is answered."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        page.set_default_timeout(120_000)  # the planner gives way to all other work on a busy machine
        page.on("dialog", self._agree)

    def _agree(self, dialog):
        self.taps += 1
        dialog.accept()

    def tap(self, target):
        self.taps += 1
        target.click()

    def press(self, name, within=None):
        self.tap((within or self.page).get_by_role("button", name=name, exact=True))

    def table(self, fixture):
        return self.page.locator(f"#table-{fixture.number}")

    def toggle_attendance(self, child, save):
        self.tap(self.page.get_by_role("button", name="Attendance"))
        self.tap(self.page.locator(".roll .face", has_text=child.name))
        shoot(self.page, "evening-attendance")
        with self.page.expect_navigation():
            self.press(save)

    def enter_winner(self, fixture, child):
        self.tap(self.table(fixture).locator("label.face", has_text=child.name))
        shoot(self.page, "evening-winner")
        self.press("Save", self.table(fixture))
        expect(self.table(fixture).locator(".won")).to_contain_text(child.name)


def set_up_tablet(visit, season):
    station = season.club.room.stations.get(name="Tablet 1")
    station.tablet = season.club.tablets.create(name=station.name)
    station.save()
    page = visit(None, reverse("tablet_set_up", args=[station.tablet.key]), TABLET, reduced_motion="reduce")
    page.get_by_role("button", name="Make it a club tablet").click()
    return page


def check_in_at(tablet, table):
    """The match starts on it with the last of its children."""
    expect(tablet.get_by_role("heading", name="Tap your face!")).to_be_visible()
    shoot(tablet, "evening-station")
    for count, child in enumerate(seated(table)):
        expect(tablet.locator(".is-here")).to_have_count(count)
        tablet.get_by_role("button", name=child.name).click()
    expect(tablet.locator(".table.is-my-move")).to_have_attribute("data-seats", "0 1 2 3")


def start_at_the_tablets(round_):
    for table in round_.fixtures.filter(online=True, match=None):
        rounds.start_table(table)


def end_at_the_tablets(round_):
    """The first child at each is ahead when its time is called."""
    for table in round_.fixtures.filter(online=True):
        rounds.steer(table, "adjourn")  # so that the server's clock leaves it alone
        held = {"coco": "monkeys", "dance": "hands"}[table.game]
        rig(table.match, **{held: ((0,), *[()] * (table.seats.count() - 1))})
        rounds.steer(table, "call-time")


def test_an_evening_of_three_sittings_takes_under_thirty_taps(visit):
    season = evenings_of()
    season.rounds.filter(evening=1).update(starts_at=timezone.now())
    late, tablet = entrants(season)[5], set_up_tablet(visit, season)
    page = visit(owner_of(season), reduced_motion="reduce")
    phone = Phone(page)
    shoot(page, "evening-front")

    phone.tap(page.get_by_role("link", name="Run evening 1"))
    expect(page.locator(".table-card")).to_have_count(5)
    for each in (*page.locator(".table-card").all(), page.get_by_role("button", name="Start sitting 1")):
        expect(each).to_be_in_viewport(ratio=1)
    # In one step, since a live update may replace both.
    *_, last, bar = page.evaluate(
        "[...document.querySelectorAll('.table-card, .next-bar')].map(it => it.getBoundingClientRect())"
    )
    assert last["bottom"] <= bar["top"], "the next step covers a table"
    check_page(page, "evening-first")
    phone.toggle_attendance(late, "Save and re-plan")
    expect(page.get_by_text(f"Excused: {late.name}")).to_be_visible()

    for number in (1, 2, 3):
        with page.expect_navigation():
            phone.press(f"Start sitting {number}")
        round_ = sitting(season, 1, number)
        shoot(page, f"evening-started-{number}")
        if number == 1:
            check_in_at(tablet, round_.fixtures.get(station_name="Tablet 1"))
        start_at_the_tablets(round_)
        if number == 1:
            expect(page.get_by_text("Nobody there")).to_have_count(2)
            check_page(page, "evening-playing")
        if number == 3:
            phone.press("Two minutes left")
            expect(page.get_by_text("2 min left")).to_be_visible()
        end_at_the_tablets(round_)
        if number == 1:
            tablet.reload()  # this process ended the match, and its news does not reach the server
            tablet.get_by_role("button", name="We're done").click()
            expect(tablet.get_by_role("heading", name="Next here")).to_be_visible()
            tablet.close()
            phone.toggle_attendance(late, "Save the attendance")
            expect(page.get_by_text(f"{late.name} waits for a seat.")).to_be_visible()
            shoot(page, "evening-late")
        boxes = list(round_.fixtures.filter(online=False))
        assert len(boxes) == 2
        for box in boxes:
            phone.enter_winner(box, seated(box)[0])
        if number == 2:
            mended, winner = boxes[0], seated(boxes[0])[1]
            phone.tap(phone.table(mended).get_by_text("Mend"))
            check_page(page, "evening-mend")
            phone.press(winner.name, phone.table(mended))
            expect(phone.table(mended).locator(".won")).to_contain_text(winner.name)

    phone.press("End the evening")
    expect(page.get_by_role("link", name="Show the podium")).to_be_in_viewport()
    shoot(page, "evening-over")

    assert phone.taps <= MOST_TAPS
    assert {each.status for each in season.rounds.filter(evening=1)} == {Round.Status.CLOSED}
    assert Result.objects.filter(void=False).count() == 15
    assert late.placings.count() == 2
    mended.refresh_from_db()
    assert mended.result.placings.get(won=True).player == winner
