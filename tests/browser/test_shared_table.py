"""The cover of a shared device, the voice, and the bar of a gentle match."""

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.live.play import play
from games.models import Match
from tests.support.coco import asking, catch_up, roll
from tests.support.matches import TABLET, live, move, rig, started
from tests.support.people import people
from tests.support.screens import assert_accessible, assert_fits_and_can_be_tapped, shoot
from tests.support.server import wait_until
from tests.support.voice import LOCAL, REMOTE, listen, said, wait_to_hear

WAIT_SCALE = 1
SMALL_PHONE = {"width": 360, "height": 560}
NO_CLOCK = {"clock": "off"}
COVER_WORDS = "Mira, tap your face. Everyone else, eyes shut!"

HIDE = """hidden => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""
SPEAK = """async sentences => {
    const {speak} = await import('/static/js/voice.js');
    for (const [text, kind] of sentences) speak(text, kind);
}"""


@pytest.fixture
def tablet(visit, site):
    def open_table(match, player=None, held_clock=False, **speech):
        page = visit(player, "/healthz", SMALL_PHONE, has_touch=True, reduced_motion="reduce")
        page.context.add_cookies([{"name": TABLET[0], "value": TABLET[1], "url": site.url}])
        listen(page, **speech)
        if held_clock:
            page.clock.install()
        page.goto(match.get_absolute_url())
        catch_up(page, match)
        if held_clock:
            page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
        return page

    return open_table


def check_screen(page, name):
    shoot(page, f"shared-{name}")
    assert_fits_and_can_be_tapped(page)
    assert_accessible(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cover(page):
    return page.get_by_role("button", name="Only Mira may look!")


def looking(sharing=(0, 1, 2), **options):
    """Mira has picked the coconut with the red monkeys."""
    match = started(people(len(sharing)), sharing=sharing, options=NO_CLOCK, **options)
    rig(match, ring=tuple(range(6)))
    move(match, 0, "look", hour=12)
    return match


def test_only_a_deliberate_tap_lifts_the_cover(tablet):
    match = started(people(3), sharing=(0, 1, 2), helped=(1,), options=NO_CLOCK)
    page = tablet(match, held_clock=True)
    expect(page.get_by_label("plays with help")).to_have_count(1)
    move(match, 0, "look", hour=12)
    wait_until(lambda: page.clock.run_for(100) or cover(page).count())
    expect(cover(page)).to_be_disabled()
    face = page.locator("#cover .portrait").bounding_box()
    middle = face["x"] + face["width"] / 2, face["y"] + face["height"] / 2
    for _ in range(4):  # a finger that is still racing
        page.clock.run_for(400)
        page.touchscreen.tap(*middle)
    page.mouse.move(*middle)
    page.mouse.down()
    page.clock.run_for(1000)
    page.mouse.up()
    expect(cover(page)).to_be_focused()
    assert "is-pressed" not in (cover(page).get_attribute("class") or "")
    page.clock.resume()
    expect(page.locator(".stage")).to_be_hidden()
    wait_to_hear(page, COVER_WORDS)
    check_screen(page, "cover")

    page.keyboard.press("Enter")
    expect(page.locator(".opened")).to_be_visible()
    move(match, 0, "close")
    wait_to_hear(page, "Eyes open!")
    assert set(page.evaluate("stub.voicesUsed")) == {LOCAL["name"]}


@pytest.mark.parametrize(
    "interruption",
    [
        f"({HIDE})(true); ({HIDE})(false)",
        "dispatchEvent(new Event('pagehide')); dispatchEvent(new Event('pageshow'))",
        "WebSocket = class { static OPEN = 1; close() {} }; dispatchEvent(new Event('offline'))",
    ],
    ids=["hidden tab", "back-forward cache", "dead line"],
)
def test_a_page_that_loses_sight_of_its_player_forgets_the_secret(tablet, interruption):
    match = looking()
    page = tablet(match)
    cover(page).tap()
    expect(page.locator(".opened")).to_be_visible()
    at_once = page.evaluate(
        f"() => {{ {interruption}; return getComputedStyle(document.querySelector('.stage')).opacity }}"
    )
    assert at_once == "0"
    expect(page.locator(".table.is-forgetting")).to_have_count(0)
    move(match, 1, "leave")  # a later push does not bring it back either
    if "offline" not in interruption:
        catch_up(page, match)
    assert page.locator(".opened").count() == 0
    assert not any("red" in sentence.lower().split() for sentence in said(page))


def test_back_shows_no_secret_again(tablet):
    match = looking()
    page = tablet(match)
    cover(page).tap()
    expect(page.locator(".opened")).to_be_visible()
    page.goto("/healthz")
    page.go_back()
    catch_up(page, match)
    assert page.locator(".opened").count() == 0


def test_one_child_goes_and_comes_back_while_the_others_play_on(tablet):
    match = started(people(3), sharing=(0, 1, 2), starter=1, options=NO_CLOCK)
    page = tablet(match)
    page.get_by_label("Menu").tap()
    shoot(page, "shared-menu")
    button(page, "Let a bot play for Mira").tap()
    wait_to_hear(page, "A robot plays for Mira.")
    check_screen(page, "one-away")
    way_back, stage = page.locator("#away").bounding_box(), page.locator(".stage").bounding_box()
    assert way_back["y"] + way_back["height"] <= stage["y"]
    expect(page.locator(".stage")).to_be_visible()

    page.get_by_label("React").tap()
    page.locator("[data-reaction=laugh]").tap()
    expect(page.get_by_role("log")).to_contain_text("Jonas: Ha ha!")

    page.get_by_label("Menu").tap()
    button(page, "Pause").tap()  # although a bot holds the host's seat
    wait_to_hear(page, "We are taking a break.")
    button(page, "Play on").tap()
    expect(page.locator(".stage")).to_be_visible()

    page.get_by_label("Menu").tap()
    button(page, "Leave the match").tap()
    expect(page.get_by_role("heading", name="Everyone has left")).to_be_visible()
    wait_to_hear(page, "Tap your face to play again.")
    check_screen(page, "all-away")
    button(page, "Jonas is back!").tap()
    page.locator(".stage [data-face='0']").first.tap()
    wait_to_hear(page, "Mira is back!")
    assert live(match).table.holders == ("person", "person", "stand-in")


def test_the_sun_sets_and_the_winner_is_named(tablet):
    players = people(2)
    match = started(players, sharing=(0, 1), options=NO_CLOCK | {"minutes": 2})
    page = tablet(match, players[0])
    expect(page.get_by_role("img", name="Minutes left to play: 2")).to_be_visible()
    assert page.locator(".clock").count() == 0
    check_screen(page, "sun")
    Match.objects.filter(pk=match.pk).update(epoch=F("epoch") - 119_000)
    expect(page.get_by_role("img", name="Last turn!")).to_be_visible()
    check_screen(page, "moon")
    rig(match, monkeys=((1,), ()))
    play(match.pk, None, {"type": "call-time"})
    expect(page.get_by_role("heading", name="Mira wins!")).to_be_focused()
    wait_to_hear(page, "Mira wins!")
    assert said(page).count("Last turn!") == 1


def test_a_void_match_plays_no_tune(tablet):
    match = looking()
    page = tablet(match)
    page.touchscreen.tap(5, 300)  # lets the page make sounds
    page.evaluate(
        "window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++; 0"
    )
    play(match.pk, None, {"type": "void"})
    wait_to_hear(page, "Nobody wins this time.")
    assert page.evaluate("notes") == 0


def test_the_voice_waits_for_a_local_voice_and_a_first_tap(tablet):
    page = tablet(looking(), voices=[REMOTE], locked=True)
    page.touchscreen.tap(5, 300)
    expect(button(page, "Say it again")).to_be_hidden()
    page.evaluate("voice => { stub.voices.push(voice); speechSynthesis.onvoiceschanged() }", LOCAL)
    expect(button(page, "Say it again")).to_be_visible()
    assert said(page) == []
    page.touchscreen.tap(5, 300)
    assert said(page) == [COVER_WORDS]
    button(page, "Say it again").tap()
    assert said(page) == [COVER_WORDS] * 2


def test_the_voice_keeps_up_with_play_and_is_muted_at_once(tablet):
    page = tablet(looking(), held_clock=True, slow=True)
    page.evaluate("stub.end(); stub.said = []")
    page.evaluate(SPEAK, [["One", "news"], ["Two", "news"], ["Go", "task"], ["Three", "news"]])
    page.evaluate("stub.end()")
    assert said(page) == ["One", "Three"]
    page.clock.run_for(3300)  # "Three" never ends
    assert said(page) == ["One", "Three", "Go"]
    button(page, "Mute").dispatch_event("click")
    assert page.evaluate("stub.current") is None
    page.evaluate(SPEAK, [["Four", "news"], ["Stop", "task"]])
    page.clock.run_for(200)
    assert said(page)[3:] == []
    button(page, "Mute").dispatch_event("click")
    assert said(page)[3:] == ["Stop"]


def test_refusals_are_spoken_and_missed_moves_are_not(tablet):
    match = started(people(3), sharing=(0, 1), options=NO_CLOCK)
    move(match, 0, "look", hour=12)
    page = tablet(match)
    page.context.set_offline(True)
    expect(page.get_by_text("No connection. Trying again")).to_be_visible()
    cover(page).tap()
    wait_to_hear(page, "No connection. Wait a moment.")
    for kind in ("leave", "return", "pause"):
        move(match, 2, kind)
    page.context.set_offline(False)
    button(page, "Play on").tap()
    wait_to_hear(page, "The break is not over yet.")
    assert not any("Zoë" in sentence for sentence in said(page))


def test_a_browser_without_speech_plays_on(visit):
    players = people(2)
    match = started(players, pace="relaxed", options={"minutes": 5})
    page = visit(players[0], "/healthz", SMALL_PHONE)
    page.add_init_script("delete window.speechSynthesis; delete window.SpeechSynthesisUtterance")
    page.goto(match.get_absolute_url())
    page.get_by_label("Menu").click()
    button(page, "Pause").click()
    button(page, "Mute").click()
    button(page, "Play on").click()
    expect(page.get_by_role("timer")).to_be_visible()
    expect(button(page, "Say it again")).to_be_hidden()
    check_screen(page, "both-timers")


def test_a_seat_is_taken_back_while_the_missed_moves_still_play(visit, monkeypatch):
    players = people(3)
    match = asking(players, "roll", seat=1)
    move(match, 0, "leave")
    roll(match, 1, "arrows", monkeypatch)
    move(match, 1, "swap", a=2, b=4)
    # The card would pop up, and be measured while it is still small.
    page = visit(players[0], "/healthz", SMALL_PHONE, has_touch=True, reduced_motion="reduce")
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")  # holds the replay
    with page.expect_websocket() as socket:
        page.goto(match.get_absolute_url())
    socket.value.wait_for_event("framereceived")
    check_screen(page, "stand-in")
    button(page, "I am back!").tap()
    expect(page.locator("#away")).to_be_hidden()
    assert live(match).table.holders[0] == "person"
    assert page.locator(".table").get_attribute("data-n") is None
