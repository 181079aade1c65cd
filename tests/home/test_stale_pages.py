"""A page that was opened before someone else's change does not undo it."""

import pytest
from django.urls import reverse

from accounts.models import Player, User
from clubs import children, members
from clubs.models import Club
from home.models import SignupRule
from tests.support.clubs import Jungle, said
from tests.support.people import client_of, site_owner

pytestmark = pytest.mark.django_db


@pytest.fixture
def jungle():
    return Jungle()


def opened(player, address):
    """Opens the page, and returns how to save it later as a browser would."""
    client = client_of(player)
    page = client.get(address)
    assert 'name="opened_with"' in page.text
    form = page.context["adminform"].form if "adminform" in page.context else page.context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    return lambda **typed: client.post(address, fields | typed)


def test_club_settings(jungle):
    Club.objects.update(is_public=True)
    first, second = (opened(jungle.owner, jungle.url("club_settings")) for _ in range(2))
    first(is_public=False)
    second(name="Canopy")
    jungle.club.refresh_from_db()
    assert (jungle.club.name, jungle.club.is_public) == ("Canopy", False)


def test_a_members_page(jungle):
    address = jungle.url("club_member", jungle.name)
    first, second = opened(jungle.owner, address), opened(jungle.organiser, address)
    first(name="Nadia K")
    second(contact_email="home@example.org")
    clash = second(name="Nadja")
    assert "changed this to “Nadia K”" in clash.text
    assert 'value="Nadja"' in clash.text
    member = jungle.membership(jungle.name)
    assert (member.player.name, member.contact_email) == ("Nadia K", "home@example.org")


def test_the_profile_and_the_admins_page_of_a_user(jungle):
    root, address = site_owner(), reverse("admin:accounts_user_change", args=[jungle.member.user_id])
    profile, first, second = opened(jungle.member, reverse("profile")), *(opened(root, address) for _ in "12")
    first(shown_as="Kind One")
    profile(avatar=7, email="mira@example.org")
    first(is_active=False)
    assert second(username="kind").status_code == 302
    user = User.objects.get(player=jungle.member)
    assert (user.username, user.email, user.is_active) == ("kind", "mira@example.org", False)
    assert (user.player.name, user.player.avatar) == ("Kind One", 7)


def test_the_admins_page_of_a_player(jungle):
    save = opened(site_owner(), reverse("admin:accounts_player_change", args=[jungle.name.pk]))
    Player.objects.filter(pk=jungle.name.pk).update(name="Nadia K")
    assert save().status_code == 302
    assert Player.objects.get(pk=jungle.name.pk).name == "Nadia K"


def test_the_admins_page_of_a_club(jungle):
    save = opened(site_owner(), reverse("admin:clubs_club_change", args=[jungle.club.pk]))
    members.hand_over(jungle.membership(jungle.member), by=jungle.owner)
    assert "changed this to “Mira”" in save(owner=jungle.organiser.pk).text
    assert save(name="Canopy").status_code == 302
    assert jungle.membership(jungle.member).role == "owner"


def test_the_admins_page_for_signing_up():
    rule = SignupRule.objects.create(pk=1)
    save = opened(site_owner(), reverse("admin:home_signuprule_change", args=[1]))
    SignupRule.objects.update(invitation_only=True)
    save(revoke=True)
    assert SignupRule.objects.get(invitation_only=True).key != rule.key


def test_a_merge_in_which_the_other_would_now_stay_is_shown_again(jungle):
    [twin] = members.add_names(jungle.club, ["Nadja"])
    client, address = client_of(jungle.owner), f"{jungle.url('club_merge', jungle.name)}?other={twin.pk}"
    assert f'name="kept" value="{twin.pk}"' in client.get(address).text
    children.give_accounts(jungle.club, [jungle.name])
    assert "Not merged yet" in client.post(address, {"kept": twin.pk}).text
    assert client.post(address, {"kept": jungle.name.pk}).status_code == 302


def test_a_card_that_was_just_replaced_is_not_replaced_again(jungle):
    page = client_of(jungle.owner).get(jungle.url("club_member", jungle.child))
    assert f'name="shown" value="{jungle.card.key}"' in page.text
    jungle.post(jungle.organiser, "club_card_replace", jungle.child, shown=jungle.card.key)
    printed = jungle.club.cards.get().key
    late = jungle.post(jungle.owner, "club_card_replace", jungle.child, shown=jungle.card.key)
    assert "while your page was open" in said(late)
    assert jungle.club.cards.get().key == printed != jungle.card.key
