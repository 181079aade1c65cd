from django.utils import timezone
from playwright.sync_api import expect

from games import lobby
from games.live import hosts
from games.live.play import play
from games.models import Match
from tests.support.matches import started
from tests.support.people import PASSWORD, people, person
from tests.support.screens import DESKTOP, assert_fits_and_can_be_tapped, check_page, shoot

SMALL_PHONE = {"width": 360, "height": 560}
PLAIN_HTTP = "for (const name of ['share', 'clipboard']) delete Navigator.prototype[name]"


def test_from_signing_up_to_a_running_table_with_a_guest_and_a_bot(visit):
    host = visit()
    check_page(host, "front")
    host.get_by_role("link", name="Sign up").click()
    check_page(host, "signup")
    host.get_by_label("Name").fill("Mira Okafor")
    host.get_by_label("Password").fill(PASSWORD)
    host.get_by_label("Pirate").check()
    host.get_by_role("button", name="Sign up").click()

    onlooker = visit(person("Jonas"), "/tables/", DESKTOP)
    expect(onlooker.get_by_text("No table is open")).to_be_visible()

    host.get_by_role("link", name="With friends").first.click()
    check_page(host, "new-table")
    host.get_by_role("button", name="Open the table").click()
    expect(host.get_by_role("button", name="Start")).to_be_disabled()
    host.get_by_text("Who can come in").click()
    host.get_by_role("button", name="Show it in the lobby").click()

    expect(onlooker.get_by_text("1 of 4 seats")).to_be_visible()
    check_page(onlooker, "lobby")
    onlooker.get_by_role("button", name="Join").first.click()

    guest = visit(None, "/join/")
    guest.get_by_label("code").fill(host.locator(".code").inner_text().lower())
    guest.get_by_role("button", name="Join").click()
    check_page(guest, "guest-joins")
    guest.get_by_label("Your name").fill("Zoë")
    guest.locator(".free-faces button").first.click()

    expect(host.locator(".seats")).to_contain_text("Zoë")
    check_page(host, "waiting")
    check_page(onlooker, "waiting")
    host.get_by_role("button", name="Easy").click()
    host.get_by_role("button", name="Start").click()
    for page in (host, onlooker, guest):
        expect(page.locator(".table.is-my-move")).to_be_visible()
        assert "Your move" in page.title()
    assert_fits_and_can_be_tapped(host)
    assert [seat.player.name for seat in Match.objects.get().seats.all()] == [
        "Mira Okafor",
        "Jonas",
        "Zoë",
        "Bongo",
    ]

    onlooker.goto("/")
    check_page(onlooker, "front")
    onlooker.get_by_role("link", name="Go").click()
    expect(onlooker.locator(".table.is-my-move")).to_be_visible()


def test_a_double_tap_seats_one_guest_and_a_lost_request_strands_nobody(visit):
    match = lobby.open_table(person(), "coco", "standard", 4)
    guest = visit(None, match.get_absolute_url())
    guest.get_by_label("Your name").fill("Zoë")
    twice = """form => [1, 2].map(() =>
        form.dispatchEvent(new SubmitEvent("submit", {bubbles: true, cancelable: true})))"""
    assert guest.locator("form.highlight").evaluate(twice) == [True, False]
    guest.reload()
    guest.get_by_label("Your name").fill("Zoë")
    guest.locator(".free-faces button").first.click()
    expect(guest.get_by_text("You have a seat")).to_be_visible()

    host = visit(match.host, match.get_absolute_url())
    guest.route(f"**{match.get_absolute_url()}", lambda route: route.abort(), times=1)
    host.get_by_role("button", name="Start").click()
    expect(guest.locator(".table.is-my-move")).to_be_visible()


def test_open_pages_follow_the_hosts_say_in_who_comes_in(visit):
    mira, jonas, zoe = people(3)
    match = lobby.open_table(mira, "coco", "standard", 4, pace="relaxed")
    for player in (jonas, zoe):
        lobby.join(match, player)
    host, friend, removed = (visit(player, match.get_absolute_url()) for player in (mira, jonas, zoe))
    host.on("dialog", lambda dialog: dialog.accept())

    host.get_by_role("button", name="Remove Zoë").click()
    expect(removed.get_by_role("heading", name="The host has removed you")).to_be_visible()
    check_page(removed, "removed")
    host.get_by_text("Who can come in").click()
    check_page(host, "who-can-come-in")
    host.get_by_role("button", name="Replace the links").click()
    expect(host.get_by_text("The old ones no longer work.")).to_be_visible()
    match.refresh_from_db()
    expect(friend.locator(".code")).to_have_text(match.code)

    host.get_by_role("button", name="Start").click()
    watcher = visit(None, f"/watch/{match.watch_key}/")
    for page in (watcher, friend):
        expect(page.locator(".table")).to_be_visible()
    host.get_by_label("Menu").click()
    shoot(host, "hosts-menu")
    host.get_by_role("button", name="Replace the links").click()
    expect(watcher.get_by_role("heading", name="This link no longer works")).to_be_visible()
    host.get_by_label("Menu").click()
    host.get_by_role("button", name="Pause").click()
    expect(friend.locator("#notice")).to_be_visible()


def test_a_newcomer_hosts_a_friend_joins_by_a_face_and_starts_when_the_host_has_gone(visit):
    host = visit(None, "/games/coco/new/", SMALL_PHONE)
    host.add_init_script(PLAIN_HTTP)
    host.get_by_role("button", name="Open the table").click()
    for part in (".qr", ".code", "#share", "#start"):
        expect(host.locator(part)).to_be_in_viewport(ratio=1)
    host.get_by_role("button", name="Share").click()
    expect(host.get_by_role("button", name="Link copied")).to_be_visible()

    friend = visit(None, "/join/", SMALL_PHONE)
    friend.get_by_label("code").press("ControlOrMeta+V")
    expect(friend.get_by_label("code")).to_have_value(host.url[:12])  # all that the field takes
    host.evaluate("() => { navigator.share = async (what) => (window.shared = what) }")
    host.locator("#share").click()
    friend.goto(host.evaluate("shared.url"))
    host.get_by_text("Help for a player").click()
    friend.locator(".free-faces button").first.click()
    expect(host.locator("#help button")).to_have_count(2)
    host.locator("#help button").last.click()
    expect(friend.locator(".mine .helped")).to_be_visible()

    address = host.url
    for is_back in (True, False):
        host.goto("/healthz")
        Match.objects.update(host_seen_at=timezone.now() - hosts.AWAY_AFTER)
        expect(friend.get_by_text("the host, is not here")).to_be_visible()
        if is_back:
            host.goto(address)
            expect(friend.get_by_text("You have a seat")).to_be_visible()
    check_page(friend, "host-away")
    friend.get_by_role("button", name="Start").click()
    expect(friend.locator(".table")).to_be_visible()


def test_a_watcher_follows_the_rematch_and_whoever_is_late_is_told(visit):
    mira, jonas, zoe = people(3)
    finished = started([mira, jonas, zoe], pace="relaxed")
    play(finished.pk, None, {"type": "call-time"})
    watcher = visit(None, f"/watch/{finished.watch_key}/")
    late, host = (visit(player, finished.get_absolute_url()) for player in (zoe, mira))
    expect(watcher.locator("#follow")).to_be_attached()
    again = lobby.rematch(finished, jonas)
    host.get_by_role("button", name="Play again").click()
    host.get_by_role("button", name="Start").click()
    watcher.wait_for_url(f"**/watch/{again.watch_key}/")
    expect(late.get_by_text("has begun without you")).to_be_visible()
    check_page(late, "late")
