import re

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Result
from leagues.actions import rounds
from leagues.models import Round, Season
from leagues.standings import standings
from tests.support.evenings import record_all
from tests.support.leagues import entrants, owner_of, season_of, seated
from tests.support.matches import rig, state_of
from tests.support.people import PASSWORD
from tests.support.screens import DESKTOP, check_page

ROSTER = "name\nAda\nBen\nCleo\nDev\nElif\nFinn\nGus\nHana\nIvo\nJo\nKofi\nLena\nMilo\nNia"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def tap_winner(page, number):
    table = page.locator(f"#table-{number}")
    table.locator("label.face").first.click()
    press(table, "Save")
    expect(table).to_contain_text("Done")


def test_from_an_empty_site_to_a_champion_and_the_next_season(visit):
    page = visit(None, "/accounts/signup/")
    page.set_default_timeout(120_000)  # the planner gives way to all other work on a busy machine
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Name").fill("Olivia")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    page.goto("/new-club/")
    page.get_by_label("The club's name").fill("Treetops")
    press(page, "Create the club")
    page.goto("/clubs/treetops/files/")
    follow(page, "Import a roster")
    page.get_by_label("Or paste").fill(ROSTER)
    page.get_by_label("Make children's accounts").check()
    press(page, "Show a preview")
    press(page, "Import")

    follow(page, "Leagues")
    follow(page, "New league")
    expect(page.get_by_text("Players (14 ticked)")).to_be_visible()
    page.get_by_label("Rounds", exact=True).fill("2")
    check_page(page, "new-league")
    press(page, "Plan the season")
    expect(page.get_by_text("of the 91 pairs meet.")).to_be_visible()

    follow(page, "Club night: Round 1")
    page.get_by_text("Who is here? (14 of 14)").click()
    page.get_by_role("group", name="Who is here?").get_by_text("Nia").click()
    press(page, "Start all tables")
    expect(page.get_by_text("First save who is here.")).to_be_visible()
    check_page(page, "attendance")
    press(page, "Save and re-plan")
    expect(page.get_by_text("Excused: Nia")).to_be_visible()
    page.locator("#table-1").get_by_text("More").click()
    press(page.locator("#table-1"), "Play online")

    online, _real = Round.objects.first().fixtures.all()[:2]
    child = visit(seated(online)[0])
    check_page(child, "next-fixture")
    press(page, "Start all tables")
    expect(page.get_by_text("Waiting for players")).to_be_visible()
    for other in seated(online)[1:]:
        rounds.wait_at_table(Round.objects.first(), other)
    press(child, "Play your league match")
    expect(child.locator(".table.is-my-move")).to_be_visible()
    child.close()

    page.locator("#table-2 label.face").last.click()
    tap_winner(page, 3)
    expect(page.locator("#table-2 [name=won]").last).to_be_checked()  # the live update left it alone
    press(page.locator("#table-2"), "Save")
    expect(page.locator("#table-2")).to_contain_text("Done")
    page.locator("#table-1").get_by_text("More").click()
    press(page, "Adjourn")
    expect(page.locator("#table-1")).to_contain_text("Adjourned")
    check_page(page, "night")
    online.refresh_from_db()
    rig(online.match, monkeys=((0, 1), (0,), *state_of(online.match).monkeys[2:]))
    page.locator("#table-1").get_by_text("More").click()
    press(page, "Call time")
    expect(page.locator("#table-1 .won")).to_contain_text(seated(online)[0].name)
    tap_winner(page, 4)
    press(page, "Close the round")

    follow(page, "Club night: Round 2")
    for number in range(1, 5):
        tap_winner(page, number)
    press(page, "Close the round")
    follow(page, "Review and close")
    press(page, "Close the season")
    season = Season.objects.get()
    rows = standings(season)
    assert sorted(row.played for row in rows) == [1] + [2] * 13
    expect(page.locator(".champion")).to_contain_text(rows[0].player.name)
    check_page(page, "season")

    # The champion's win turns out to have been a last place.
    page.locator(".standings td.wins a").first.click()
    check_page(page, "behind")
    page.locator(".result-link").last.click()
    follow(page, "Correct")
    page.get_by_label(f"Place of {rows[0].player.name}").fill("5")
    page.get_by_label("Why?").fill("Tapped the wrong child")
    check_page(page, "correct")
    press(page, "Save the correction")
    expect(page.locator(".log li").first).to_contain_text(re.compile("Corrected.*Olivia.*wrong child", re.S))
    check_page(page, "result")
    follow(page, "Club league: Season 1")
    expect(page.locator(".champion")).to_contain_text(standings(season)[0].player.name)
    expect(page.locator(".champion")).not_to_contain_text(rows[0].player.name)

    follow(page, "Certificates")
    expect(page.locator(".certificate")).to_have_count(14)
    check_page(page, "certificates")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 14
    follow(page, "Club league: Season 1")
    press(page, "Start the next season")
    expect(page.get_by_role("heading", name="Club league: Season 2")).to_be_visible()
    expect(page.locator(".standings tbody tr")).to_have_count(14)
    follow(page, "All seasons")
    check_page(page, "league")


def test_an_entry_outlives_the_wifi_and_the_tab_and_is_stored_once(visit):
    season = season_of(4, format="open")
    players = entrants(season)
    board = visit(owner_of(season), season.get_absolute_url() + "projector/?leaders", DESKTOP)
    page = visit(owner_of(season), "/clubs/jungle/results/new/")
    page.context.set_offline(True)
    for player in players[:3]:
        page.get_by_label(player.name, exact=True).check()
    page.get_by_label(f"{players[1].name} won").check()
    press(page, "Save")
    expect(page.get_by_text("Kept on this device")).to_be_visible()
    check_page(page, "record")
    context = page.context
    page.close()
    assert not Result.objects.exists()

    # The server stores it, but its answer is lost on the way back.
    context.set_offline(False)
    page = context.new_page()
    page.route("**/results/new/", lambda route: (route.fetch(), route.abort()))
    page.goto("/clubs/jungle/leagues/")
    expect(page.get_by_text("Kept on this device")).to_be_visible()
    page.unroute_all(behavior="wait")
    page.reload()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
    assert Result.objects.get().placings.get(won=True).player == players[1]
    expect(board.locator("tbody th")).to_have_text([players[n].name for n in (1, 0, 2)])
    check_page(board, "projector")

    page.goto("/clubs/jungle/results/new/")
    page.get_by_label(players[0].name, exact=True).check()
    page.get_by_label(f"{players[0].name} won").check()
    press(page, "Save")
    expect(page.get_by_text("needs 2 to 8 players, not 1")).to_be_visible()
    expect(page.get_by_label(f"{players[0].name} won")).to_be_checked()


def test_a_waiting_child_is_taken_to_the_table_when_it_starts(visit):
    season = season_of(2, online=True, round_count=1)
    round_ = season.rounds.first()
    rounds.reschedule(round_, timezone.now(), None)
    child = visit(seated(round_.fixtures.get())[0])
    press(child, "Play your league match")
    expect(child.get_by_text("Your match starts soon")).to_be_visible()
    check_page(child, "waiting-for-table")
    rounds.wait_at_table(round_, seated(round_.fixtures.get())[1])

    # A live update comes while the organiser's finger is on the button.
    page = visit(owner_of(season))
    page.route_web_socket("**/ws/news/**", lambda socket: None)  # so that no other update comes
    page.goto(round_.get_absolute_url())
    page.get_by_role("button", name="Start all tables").hover()
    page.mouse.down()
    page.evaluate("""() => new Promise(resolve => {
        document.addEventListener("htmx:afterRequest", () => resolve());
        htmx.trigger(".live", "news");
    })""")
    page.mouse.up()
    expect(child.locator(".table.is-my-move")).to_be_visible()


def test_a_whole_class_fits_on_a_small_projector(visit):
    season = season_of(36, round_count=1)
    record_all(season.rounds.get())
    page = visit(owner_of(season), season.get_absolute_url() + "projector/", {"width": 1024, "height": 600})
    expect(page.get_by_role("heading", name="Table 9")).to_be_visible()
    expect(page.locator(".seat-list li").last).to_be_in_viewport(ratio=1)
    press(page, "Next slide")
    expect(page.locator(".standings tr").last).to_be_visible()
    expect(page.locator(".standings tr").last).to_be_in_viewport(ratio=1)
