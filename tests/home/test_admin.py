import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.backends.base import SessionBase
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from games import lobby
from games.audit import faults_of
from games.models import Match
from home import admin
from home.models import SignupRule
from tests.support.clubs import Jungle, log_in, said, who
from tests.support.matches import live, play_to_end, started
from tests.support.people import PASSWORD, client_of, person, site_owner

pytestmark = pytest.mark.django_db


@pytest.fixture
def boss():
    return client_of(site_owner())


def edit(boss, player, **changes):
    fields = {"shown_as": player.name, "username": player.user.username, "is_active": True} | changes
    return boss.post(reverse("admin:accounts_user_change", args=[player.user_id]), fields)


def act(boss, action, match):
    data = {"action": action, "_selected_action": match.pk}
    response = boss.post(reverse("admin:games_match_changelist"), data)
    match.refresh_from_db()
    return response


def sign_up(name, **query):
    Client().post(reverse("account_signup", query=query), {"username": name, "password1": PASSWORD})
    return User.objects.filter(username=name).exists()


def test_every_list_and_row_opens_and_none_can_be_added(boss):
    jungle = Jungle()
    match = started([jungle.child, jungle.member])
    for model in admin.site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        page = boss.get(reverse(f"{route}_changelist"), {"q": "a"}, follow=True)
        assert reverse("backup") in page.text
        row = admin.site.get_model_admin(model).get_queryset(page.wsgi_request).last()
        page = boss.get(reverse(f"{route}_change", args=[row.pk]))
        assert page.status_code == 200
        assert "holders" not in page.text
        assert boss.get(reverse(f"{route}_add")).status_code == 403
    assert "holders" in match.state


def test_its_log_in_is_the_sites_own(client):
    site_owner()
    response = client.post(reverse("admin:login"), {"username": "root", "password": PASSWORD})
    assert response.url == "/accounts/login/?next=/admin/"
    assert who(client) is None


def test_a_user_made_by_the_command_can_be_opened(boss):
    user = User.objects.create_superuser("second")
    assert "second" in boss.get(reverse("admin:accounts_user_changelist")).text
    assert boss.get(reverse("admin:accounts_user_change", args=[user.pk])).status_code == 200


def test_renaming(boss):
    rude, _zoe = person("Rude"), person("Zoë")
    for field in ("shown_as", "username"):
        assert "Someone has this name" in edit(boss, rude, **{field: "ZOË"}).text
    edit(boss, rude, shown_as="Kind One", username="KIND")
    assert Player.objects.get(user__username="kind").name == "Kind One"


def test_suspending_logs_out_and_frees_the_seats(boss):
    rude, other = person("Rude"), person("Zoë")
    client, match = client_of(rude), started([rude, other])
    edit(boss, rude, is_active=False)
    assert who(client) is None
    assert live(match).table.holders == ("stand-in", "person")
    edit(boss, rude)
    client.post(reverse("account_login"), {"login": "rude", "password": PASSWORD})
    assert who(client) == rude


def test_suspending_decodes_no_session_but_the_owners_own(boss, monkeypatch):
    rude, decoded, decode = person("Rude"), [], SessionBase.decode
    client_of(rude), client_of(person("Zoë"))
    monkeypatch.setattr(SessionBase, "decode", lambda *given: decoded.append(given) or decode(*given))
    assert edit(boss, rude, is_active=False).status_code == 302
    assert len(decoded) == 1


def test_lifting_a_suspension_brings_no_old_session_back(boss):
    rude, other = person("Rude"), person("Zoë")
    left_open, bystander = client_of(rude), client_of(other)
    edit(boss, rude, is_active=False)
    edit(boss, rude)
    assert who(left_open) is None
    assert who(bystander) == other


@pytest.mark.parametrize(("password", "is_told"), [(PASSWORD, True), ("a guess", False)])
def test_a_suspended_person_is_told_so_if_the_password_is_right(boss, client, password, is_told):
    edit(boss, person("Rude"), is_active=False)
    page = client.post(reverse("account_login"), {"login": "rude", "password": password}, follow=True)
    assert ("This account is closed" in page.text) == is_told
    assert "_auth_user_id" not in client.session


def test_an_organiser_cannot_lift_a_suspension(boss):
    jungle = Jungle()
    edit(boss, jungle.child, is_active=False)
    assert "suspended" in said(jungle.post(jungle.owner, "club_member_remove", jungle.child))
    for route in ("club_member_bring_back", "club_card_replace"):
        jungle.post(jungle.owner, route, jungle.child)
    assert who(log_in(jungle.card)) is None
    assert not User.objects.get(player=jungle.child).is_active


def test_a_child_gets_no_power_no_password_and_no_account_outside_the_club(boss):
    jungle = Jungle()
    assert edit(boss, jungle.child, is_superuser=True, email="a@example.org").status_code == 302
    assert not User.objects.filter(player=jungle.child, is_superuser=True).exists()
    assert not User.objects.get(player=jungle.child).email
    assert (
        boss.get(reverse("admin:auth_user_password_change", args=[jungle.child.user_id])).status_code == 403
    )
    jungle.post(jungle.owner, "club_member_remove", jungle.child)
    assert "removed from their club" in edit(boss, jungle.child).text


def test_the_owner_cannot_shut_themselves_out_but_can_make_another(boss):
    edit(boss, Player.objects.get(), is_active=False, is_superuser=False)
    edit(boss, second := person(), is_superuser=True)
    assert boss.get("/admin/").status_code == client_of(second).get("/admin/").status_code == 200


def test_setting_a_password(boss):
    mira = person()
    address = reverse("admin:auth_user_password_change", args=[mira.user_id])
    boss.post(address, {"password1": "green-banana", "password2": "green-banana"})
    assert User.objects.get(player=mira).check_password("green-banana")


def test_deleting_keeps_the_rules_and_no_name(boss):
    jungle = Jungle()
    edit(boss, jungle.member, shown_as="Mimi")
    for player in (jungle.member, jungle.owner):
        page = boss.post(reverse("admin:accounts_user_delete", args=[player.user_id]), {"post": "yes"})
    assert "A club needs an owner" in page.text
    assert Player.objects.get(kind="deleted") == jungle.member
    assert not LogEntry.objects.exists()
    assert boss.post(reverse("admin:clubs_club_delete", args=[jungle.club.pk])).status_code == 403


def test_a_club_gets_a_new_owner_who_can_run_it(boss):
    jungle, root = Jungle(), Player.objects.get(user__is_superuser=True)
    address = reverse("admin:clubs_club_change", args=[jungle.club.pk])
    for heir, owner in [
        (jungle.child, jungle.owner),
        (jungle.outsider, jungle.owner),
        (jungle.member, jungle.member),
        (root, root),
    ]:
        boss.post(address, {"name": "Jungle", "time_zone": "UTC", "owner": heir.pk})
        assert jungle.club.memberships.get(role="owner").player == owner


def test_a_match_changes_only_by_the_rules(boss, clock):
    players = [person(), person("Jonas")]
    waiting, running = lobby.open_table(players[0], "coco", "standard", 2), started(players)
    finished = play_to_end(started(players), clock)
    assert boss.post(reverse("admin:games_match_change", args=[running.pk])).status_code == 403
    assert "no result yet" in said(act(boss, "void", running))
    act(boss, "call_off", waiting)
    assert waiting.status == Match.Status.CLOSED
    act(boss, "call_off", running)
    assert "no winner" in said(act(boss, "restore", running))
    assert running.result.void
    for action in ("void", "restore"):
        act(boss, action, finished)
        assert finished.result.void == (action == "void")
    assert finished.result.changes.count() == 3
    assert not faults_of(running)


def test_sign_up_by_invitation_only(boss, client):
    link = Jungle().club.invitations.create()
    address = boss.get(reverse("admin:home_signuprule_changelist")).url
    assert sign_up("before")
    boss.post(address, {"invitation_only": True})
    key = SignupRule.objects.get().key
    assert key in boss.get(address).text
    assert "By invitation only" in client.get(reverse("account_signup")).text
    for query in ({}, {"invitation": "guess"}, {"next": "/invitations/guess/"}, {"next": "/clubs/"}):
        assert not sign_up("stranger", **query)
    assert sign_up("friend", invitation=key)
    assert sign_up("member", next=link.get_absolute_url())
    link.delete()
    boss.post(address, {"invitation_only": True, "revoke": True})
    assert not sign_up("late", invitation=key)
    assert not sign_up("late", next=link.get_absolute_url())
