import re

from playwright.sync_api import expect

from clubs import children
from clubs.card_secrets import PICTURES
from clubs.models import Card, Club
from games.live.play import play
from games.models import Match
from tests.support.clubs import Jungle
from tests.support.people import PASSWORD, person
from tests.support.results import played
from tests.support.screens import DESKTOP, assert_fits_and_can_be_tapped, check_page

CLASS = ["Mira Okafor", "Jonas", "Zoë", "Léa", "Tomás", "Sam", "Noor", "李明", "ليلى"]
LONGEST = "Maximiliane Wolfeschlegelsteinhausenberg"


def click(page, name, role="link"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def test_from_no_club_to_printed_cards_and_an_invited_parent(visit):
    page = visit(person("Olga"), timezone_id="Europe/Oslo")
    click(page, "Clubs")
    check_page(page, "clubs")
    click(page, "Create a club")
    page.get_by_label("The club's name").fill("Tuesday Monkeys")
    click(page, "Create the club", "button")
    assert Club.objects.get().time_zone == "Europe/Oslo"
    check_page(page, "club-new")

    click(page, "Add your players")
    page.get_by_label("Names").fill("\n".join([*CLASS, LONGEST]))
    check_page(page, "club-add")
    click(page, "Add them", "button")
    expect(page.locator(".login-card")).to_have_count(10)
    check_page(page, "club-cards")
    screen = page.viewport_size
    page.set_viewport_size({"width": 718, "height": 960})  # A4 within its margins
    page.emulate_media(media="print")
    spill = "cards => cards.map((card) => card.scrollHeight - card.clientHeight)"
    assert page.locator(".login-card").evaluate_all(spill) == [0] * 10
    page.emulate_media(media="null")
    page.set_viewport_size(screen)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2

    child = visit(None, Card.objects.get(player__name="Zoë").get_absolute_url())
    check_page(child, "card-log-in")
    click(child, "That's me", "button")
    expect(child.locator(".me")).to_have_text("Zoë")

    click(page, "Members")
    check_page(page, "club-members")
    click(page, "Invite")
    click(page, "Make a link", "button")
    check_page(page, "club-invite")
    parent = visit(None, page.locator(".address").inner_text(), DESKTOP)
    check_page(parent, "invitation")
    click(parent, "Sign up to join")
    parent.get_by_label("Name").fill("Pat")
    parent.get_by_label("Password").fill(PASSWORD)
    click(parent, "Sign up", "button")
    click(parent, "Join the club", "button")

    click(child, "Clubs")
    click(child, "Coco Crazy")
    click(child, "Open the table", "button")
    expect(parent.locator(".table-row")).to_contain_text("Zoë")


def test_a_child_on_a_shared_tablet_is_logged_out_after_the_match(visit):
    jungle = Jungle()
    children.add_children(jungle.club, CLASS)
    page = visit(jungle.organiser, jungle.url("club_tablets"))
    page.get_by_label("A name for the tablet").fill("Blue case")
    click(page, "Add a tablet", "button")
    check_page(page, "tablets")
    click(page, "Use this device")
    click(page, "Make it a club tablet", "button")
    check_page(page, "tablet-faces")

    click(page, "Zoë Quill")
    assert_fits_and_can_be_tapped(page)
    wrong = next(picture for picture in PICTURES if picture not in jungle.card.pin)
    for picture in [wrong] * 3:
        page.locator(f"button[value={picture}]").click()
    expect(page.get_by_role("alert")).to_contain_text("Try again")
    page.wait_for_load_state()
    page.locator(f"button[value={wrong}]").click()
    check_page(page, "tablet-pin")
    click(page, "Start again", "button")
    for picture in jungle.card.pin:
        page.locator(f"button[value={picture}]").click()
    expect(page.locator(".me")).to_have_text("Zoë Quill")

    page.clock.install()
    click(page, "Play now", "button")
    expect(page.locator(".table")).to_be_visible()
    play(Match.objects.get().pk, None, {"type": "call-time"})
    page.reload()
    expect(page.get_by_role("button", name="I'm done")).to_be_visible()
    check_page(page, "tablet-after")
    page.clock.fast_forward(46_000)
    expect(page.get_by_role("heading", name="Tap your monkey")).to_be_visible()
    expect(page.locator(".me")).to_have_text("Log in")


def test_an_organiser_at_a_desk_replaces_a_card_and_merges_a_duplicate(visit):
    jungle = Jungle()
    played(jungle.name, jungle.member, jungle.owner, club=jungle.club)
    page = visit(jungle.owner, jungle.url("club"), DESKTOP)
    check_page(page, "club-front")
    click(page, "Members")
    check_page(page, "club-members")
    click(page, "Zoë Quill")
    page.once("dialog", lambda question: question.accept())
    click(page, "Replace card", "button")
    expect(page.locator(".password")).not_to_have_text(jungle.card.password)
    check_page(page, "club-member")

    click(page, "Merge a duplicate")
    page.get_by_label("the same person as").select_option(str(jungle.name.pk))
    click(page, "See what would happen", "button")
    expect(page.get_by_text("1 result moves over")).to_be_visible()
    check_page(page, "club-merge")
    click(page, "Merge", "button")
    click(page, "Home")
    expect(page.locator(".latest-results")).to_contain_text("Zoë Quill")
