"""Crosses every credential with every way of ending one. Each ends what `ENDS` names, and nothing else."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from clubs import children
from games import lobby
from games.live import sockets
from games.live.news import address_for
from games.models import DanceRoom, DevicePlayer, Match
from home.models import SignupRule
from leagues.models import CalendarFeed
from tests.support.clubs import Jungle, check_in, log_in, tap_pin, who
from tests.support.matches import started
from tests.support.people import PASSWORD, client_of, site_owner
from tests.support.sockets import line_to

NEW_PASSWORD = "green-mango-77"


class Keyring(Jungle):
    """Omar, the organiser, has made all that an organiser can. Mira hosts the tables."""

    def __init__(self):
        super().__init__()
        self.root, self.omar = client_of(site_owner()), client_of(self.organiser)
        SignupRule.objects.create(invitation_only=True)
        self.omar.post(self.url("club_invite"))
        self.omar.post(self.url("club_link_make", self.name))
        self.link, self.claim = (self.club.invitations.get(player=each) for each in (None, self.name))
        self.omar.post(self.url("club_parent_link", self.child))
        self.parent_link = self.club.parent_links.get()
        self.secret = self.omar.post(self.url("api_tokens"), {"name": "Sheet"}).context["secret"]
        self.preview = self.omar.post(self.url("files:import_roster"), {"pasted": "name\nKai"}).url
        self.omar.post(reverse("floor:open_room"), {"steps": "1-2", "tempo": 80})
        self.room, self.unused_tablet = DanceRoom.objects.get(), self._add_tablet("Unused")

        self.at_home, self.card_address = log_in(self.card), self.card.get_absolute_url()
        self.card_password, self.pin = self.card.password, self.card.pin
        self.calendars = [self._calendar_of(client) for client in (self.omar, self.at_home)]
        self.tablets = {way: self._tablet(way) for way in ("idle", "pictures", "code", "password", "shared")}
        tap_pin(self.tablets["pictures"], self.card)
        self.tablets["code"].post(self.card_address)
        self._type_password(self.tablets["password"])

        self.mira, self.olga = client_of(self.member), client_of(self.owner)
        self.waiting = lobby.open_table(self.member, "coco", "standard", 4)
        lobby.join(self.waiting, self.outsider)
        self.otto = client_of(self.outsider)
        self.running = started([self.member, self.child, self.organiser], club=self.club, pace="relaxed")
        self._play_together()

    def _play_together(self):
        """Zoë and Ben on a tablet, and a family of two: a face, and one that they have kept as an account."""
        [bens_card], shared, self.family = (
            children.add_children(self.club, ["Ben"]),
            self.tablets["shared"],
            Client(),
        )
        for card in (self.card, bens_card):
            check_in(shared, card)
        play = reverse("together_start", args=["coco"])
        self.on_tablet = shared.post(play, {"who": [self.child.pk, bens_card.player_id]}).url
        self.at_kitchen_table = self.family.post(play, {"who": ["new-1", "new-2"]}).url
        self.face, self.kept = (seat.player for seat in Match.objects.latest("pk").seats.all())
        invited = reverse(
            "face_keep", args=[self.kept.pk], query={"invitation": SignupRule.objects.get().key}
        )
        self.family.post(invited, {"username": "Kim", "password1": PASSWORD})
        self.kept.refresh_from_db()

    def _add_tablet(self, name):
        self.omar.post(self.url("club_tablets"), {"name": name})
        return reverse("tablet_set_up", args=[self.club.tablets.get(name=name).key])

    def _tablet(self, name):
        device = Client()
        device.post(self._add_tablet(name))
        return device

    def _calendar_of(self, client):
        client.post(reverse("leagues:calendar"))
        return CalendarFeed.objects.get(player=who(client)).get_absolute_url()

    def _type_password(self, client):
        data = {"login": self.child.user.username, "password": self.card_password}
        client.post(reverse("account_login"), data)
        return client

    def checks(self):
        """For each credential, whether it works."""

        def opens(address, client=None, **options):
            return lambda: (client or Client()).get(address, **options).status_code == 200

        def logged_in(client):
            return lambda: who(client) is not None

        def plays(client, address, seat):
            def check():
                scene = (client.get(address).context or {}).get("scene")
                return scene is not None and seat in scene.seats

            return check

        def leads():
            data = {"steps": "1-2", "tempo": 80, "step": 0}
            return self.omar.post(reverse("floor:lead", args=[self.room.key]), data).status_code == 200

        def pictures():
            device = Client()
            device.cookies["club_tablet"] = self.tablets["idle"].cookies["club_tablet"].value
            tap_pin(device, self.card, self.pin)
            return who(device) is not None

        sign_up = reverse("account_signup", query={"next": self.link.get_absolute_url()})
        return {
            "dance crown": leads,  # before any other page of this log-in is asked for
            "check-in": plays(self.tablets["shared"], self.on_tablet, 0),  # before she tries another tablet
            "organiser's log-in": logged_in(self.omar),
            "upload preview": opens(self.preview, self.omar),
            "organiser's calendar": opens(self.calendars[0]),
            "token": opens(reverse("api:matches"), headers={"Authorization": f"Bearer {self.secret}"}),
            "invitation": opens(self.link.get_absolute_url()),
            "sign-up by invitation": lambda: "password1" in Client().get(sign_up).text,
            "personal link": opens(self.claim.get_absolute_url()),
            "parent's link": opens(self.parent_link.get_absolute_url()),
            "tablet's set-up link": opens(self.unused_tablet),
            "card's pictures": pictures,
            "tablet": opens(reverse("tablet"), self.tablets["idle"]),
            **{f"visit by {way}": logged_in(self.tablets[way]) for way in ("pictures", "code", "password")},
            "friend's check-in": plays(self.tablets["shared"], self.on_tablet, 1),
            "face": plays(self.family, self.at_kitchen_table, 0),
            "kept face": plays(self.family, self.at_kitchen_table, 1),
            "child's log-in": logged_in(self.at_home),
            "card's code": opens(self.card_address),
            "card's password": lambda: who(self._type_password(Client())) is not None,
            "child's calendar": opens(self.calendars[1]),
            "table's link": opens(self.waiting.get_absolute_url()),
            "table's code": lambda: (
                "Location" in Client().get(reverse("join_by_code"), {"code": self.waiting.code})
            ),
            "waiting watch link": opens(reverse("watch", args=[self.waiting.watch_key])),
            "guest's seat": opens(self.waiting.get_absolute_url(), self.otto, follow=True),
            "watch link": opens(reverse("watch", args=[self.running.watch_key]), self.olga),
            "host's seat": opens(self.running.get_absolute_url(), self.mira, follow=True),
        }

    def socket_addresses(self):
        """With the cookies that each had at the start."""
        seat, watch = f"/ws/tables/{self.running.key}/", f"/ws/watch/{self.running.watch_key}/"
        found = {
            "organiser's log-in": (seat, self.omar),
            "child's log-in": (seat, self.at_home),
            **{f"visit by {way}": (seat, self.tablets[way]) for way in ("pictures", "code", "password")},
            **dict.fromkeys(CHECK_INS, (f"/ws{self.on_tablet}", self.tablets["shared"])),
            **dict.fromkeys(FACES, (f"/ws{self.at_kitchen_table}", self.family)),
            "host's seat": (seat, self.mira),
            "watch link": (watch, self.olga),
            "guest's seat": (address_for(f"table.{self.waiting.pk}", self.outsider), self.otto),
        }
        return {
            name: (path, ["; ".join(f"{each.key}={each.value}" for each in client.cookies.values())])
            for name, (path, client) in found.items()
        }

    def as_owner(self, route, *args, **data):
        self.post(self.owner, route, *args, **data)

    def in_admin(self, player, **ticked):
        data = {"shown_as": player.name, "username": player.user.username, **ticked}
        self.root.post(reverse("admin:accounts_user_change", args=[player.user_id]), data)

    def at_table(self, route, match, *args):
        self.mira.post(reverse(route, args=[match.key, *args]))


def change_password(player):
    data = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client_of(player).post(reverse("account_change_password"), data)


def run_out(keys):
    visits = Session.objects.filter(expire_date__lt=timezone.now() + timedelta(hours=2))
    visits.update(expire_date=timezone.now())
    DevicePlayer.objects.update(since=timezone.now() - timedelta(hours=2))


def delete(keys, player):
    keys.root.post(reverse("admin:accounts_user_delete", args=[player.user_id]), {"post": "yes"})


VISITS = {"visit by pictures", "visit by code", "visit by password"}
CHECK_INS, FACES = {"check-in", "friend's check-in"}, {"face", "kept face"}
LOG_IN = {"organiser's log-in", "upload preview", "dance crown"}
UNDER_PASSWORD = LOG_IN | {"organiser's calendar", "token"}
OPEN_LINK = {"invitation", "sign-up by invitation"}
TABLETS = {"tablet", "tablet's set-up link", "card's pictures"}
AS_ORGANISER = OPEN_LINK | TABLETS | {"personal link", "parent's link", "token", "upload preview"}
UNDER_CARD = VISITS | {"child's log-in", "child's calendar", "check-in"}
CARD = UNDER_CARD | {"card's code", "card's password", "card's pictures"}
OF_THE_CHILD = CARD | {"parent's link"}

ENDS = {
    "nothing": (lambda keys: None, set()),
    "log out": (lambda keys: keys.omar.post(reverse("account_logout")), LOG_IN),
    "replace password": (lambda keys: change_password(keys.organiser), UNDER_PASSWORD),
    "demote": (lambda keys: keys.as_owner("club_member_role", keys.organiser, role="member"), AS_ORGANISER),
    "remove organiser": (lambda keys: keys.as_owner("club_member_remove", keys.organiser), AS_ORGANISER),
    "organiser leaves": (lambda keys: keys.omar.post(keys.url("club_leave")), AS_ORGANISER),
    "suspend organiser": (lambda keys: keys.in_admin(keys.organiser), AS_ORGANISER | UNDER_PASSWORD),
    "suspend organiser, and lift it": (
        lambda keys: (keys.in_admin(keys.organiser), keys.in_admin(keys.organiser, is_active="on")),
        UNDER_PASSWORD,
    ),
    "delete organiser": (lambda keys: delete(keys, keys.organiser), AS_ORGANISER | UNDER_PASSWORD),
    "replace card": (lambda keys: keys.as_owner("club_card_replace", keys.child), CARD),
    "remove child": (lambda keys: keys.as_owner("club_member_remove", keys.child), OF_THE_CHILD),
    "remove child, and bring back": (
        lambda keys: [keys.as_owner(f"club_member_{step}", keys.child) for step in ("remove", "bring_back")],
        OF_THE_CHILD,
    ),
    "suspend child": (lambda keys: keys.in_admin(keys.child), OF_THE_CHILD),
    "suspend child, and lift it": (
        lambda keys: (keys.in_admin(keys.child), keys.in_admin(keys.child, is_active="on")),
        UNDER_CARD,
    ),
    "delete child": (lambda keys: delete(keys, keys.child), OF_THE_CHILD),
    "revoke tablets": (
        lambda keys: [keys.as_owner("club_tablet_revoke", each) for each in keys.club.tablets.all()],
        TABLETS | VISITS | CHECK_INS,
    ),
    "done": (
        lambda keys: [each.post(reverse("tablet_done")) for each in keys.tablets.values()],
        VISITS | CHECK_INS,
    ),
    "two hours pass": (run_out, VISITS | CHECK_INS),
    "check out": (
        lambda keys: keys.tablets["shared"].post(reverse("tablet_check_out", args=[keys.child.pk])),
        {"check-in"},
    ),
    "forget a face": (
        lambda keys: keys.family.post(reverse("face_forget", args=[keys.face.pk]), {"sure": "on"}),
        {"face"},
    ),
    "take an account off its device": (
        lambda keys: keys.family.post(reverse("face_take_off", args=[keys.kept.pk])),
        {"kept face"},
    ),
    "replace a kept face's password": (lambda keys: change_password(keys.kept), {"kept face"}),
    "suspend a kept face": (lambda keys: keys.in_admin(keys.kept), {"kept face"}),
    "revoke token": (lambda keys: keys.as_owner("api_token_revoke", keys.club.tokens.get()), {"token"}),
    "revoke invitation": (lambda keys: keys.as_owner("club_invitation_revoke", keys.link), OPEN_LINK),
    "revoke personal link": (
        lambda keys: keys.as_owner("club_invitation_revoke", keys.claim),
        {"personal link"},
    ),
    "revoke parent's link": (
        lambda keys: keys.as_owner("club_parent_link_revoke", keys.parent_link),
        {"parent's link"},
    ),
    "remove the linked name": (
        lambda keys: keys.as_owner("club_member_remove", keys.name),
        {"personal link"},
    ),
    "replace calendar": (lambda keys: keys.omar.post(reverse("leagues:calendar")), {"organiser's calendar"}),
    "revoke calendar": (
        lambda keys: keys.at_home.post(reverse("leagues:calendar"), {"revoke": ""}),
        {"child's calendar"},
    ),
    "replace a waiting table's links": (
        lambda keys: keys.at_table("table_replace_links", keys.waiting),
        {"table's link", "table's code", "waiting watch link"},
    ),
    "replace a running table's links": (
        lambda keys: keys.at_table("table_replace_links", keys.running),
        {"watch link"},
    ),
    "remove from table": (
        lambda keys: keys.at_table("table_remove", keys.waiting, keys.outsider.pk),
        {"guest's seat"},
    ),
}
# These stay logged in, but their socket is at a table of the club.
OUT_OF_THE_CLUB = {"remove organiser": {"organiser's log-in"}, "organiser leaves": {"organiser's log-in"}}


@pytest.fixture(autouse=True)
def _a_new_card_has_other_pictures(monkeypatch):
    """By chance it has the same ones once in 1,728 times."""
    monkeypatch.setattr("clubs.card_secrets.pin", lambda seed: [seed])


def is_closed(line):
    """Only for a socket that is expected to close: it waits for that."""
    try:
        line.receive()
    except ConnectionClosed as closed:
        return closed.rcvd.code == sockets.START_OVER
    return False


def is_refused(site, path, cookies):
    with line_to(site, path, cookie=cookies) as line:
        try:
            line.receive("table", "changed")
        except ConnectionClosed as closed:
            return closed.rcvd.code == sockets.FORBIDDEN
    return False


@pytest.mark.parametrize("ending", ENDS)
def test_an_ending_ends_its_credentials_with_their_sockets_and_no_others(site, ending):
    keys, (end, expected) = Keyring(), ENDS[ending]
    checks, addresses = keys.checks(), keys.socket_addresses()
    cut = (expected | OUT_OF_THE_CLUB.get(ending, set())) & set(addresses)
    with ExitStack() as stack:
        lines = {
            name: stack.enter_context(line_to(site, addresses[name][0], cookie=addresses[name][1]))
            for name in cut
        }
        for line in lines.values():
            line.receive("table", "changed")

        end(keys)

        assert {name for name, line in lines.items() if is_closed(line)} == cut
    assert {name for name, works in checks.items() if not works()} == expected
    # A shared device comes back with the seats that it still has.
    partly = {name for shared in (CHECK_INS, FACES) if not shared <= cut for name in shared}
    assert {name for name, address in addresses.items() if is_refused(site, *address)} == cut - partly
