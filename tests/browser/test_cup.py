"""A cup, drawn and run on a phone, with the projector beside it."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.models import Season
from tests.support.evenings import room_of
from tests.support.leagues import accounts, seated
from tests.support.people import club_with
from tests.support.screens import DESKTOP, check_page, shoot

BOXES = [(f"Box {number}", game, 4) for number, game in enumerate(["coco", "dance"] * 2, 1)]


def enter_result(phone, table, strength):
    """The stronger child always comes first, whatever the lot gave them for a seed."""
    card = phone.locator(f"#table-{table.number}")
    order = sorted(seated(table), key=strength.index)
    card.locator("label.face", has_text=order[0].name).click()
    if card.get_by_role("spinbutton").first.is_visible():  # where second place goes through too
        for place, child in enumerate(order):
            card.get_by_label(f"Score of {child.name}").fill(str(5 - place))
        shoot(phone, "cup-scores")
    card.get_by_role("button", name="Save").click()
    expect(card.locator(".won")).to_contain_text(order[0].name)


def test_a_cup_of_13_is_played_to_its_podium(visit):
    owner, children = accounts(1, "owner")[0], accounts(13)
    club = club_with(owner, *children)
    room_of(club, BOXES)
    phone = visit(owner, reverse("new_cup", args=[club.slug]), reduced_motion="reduce")
    shoot(phone, "cup-new")
    phone.get_by_role("button", name="Draw the cup").click()
    expect(phone.get_by_text("The best 2 of each table go through.")).to_be_visible()
    check_page(phone, "cup-drawn")
    cup = Season.objects.get()
    projector = visit(owner, reverse("leagues:projector", args=[club.slug, cup.pk]), DESKTOP)

    phone.get_by_role("link", name="To the tables").click()
    for number in (1, 2, 3):
        with phone.expect_navigation():
            phone.get_by_role("button", name=f"Start sitting {number}").click()
        tables = list(cup.rounds.get(sitting=number).fixtures.all())
        assert sum(len(seated(table)) for table in tables) == 13, "the consolation cup keeps all playing"
        shoot(phone, f"cup-sitting-{number}")
        shoot(projector, f"cup-projector-{number}")
        for table in tables:
            enter_result(phone, table, children)
    phone.get_by_role("button", name="End the evening").click()

    expect(projector.locator(".is-on .place-1 .winners")).to_contain_text(children[0].name)
    shoot(projector, "cup-projector-podium")
    phone.get_by_role("link", name="Bracket").first.click()
    expect(phone.locator(".cup-podium .rank-1")).to_contain_text(children[0].name)
    expect(phone.get_by_text("wins the consolation cup")).to_be_visible()
    check_page(phone, "cup-podium")
