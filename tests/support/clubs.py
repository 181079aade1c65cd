"""A club with one of each kind of member, and the checks that all of its actions share."""

from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from clubs import children, members
from clubs.models import Card, Club, Invitation, Membership, Tablet
from games.models import Placing
from tests.support.people import client_of, club_with, person

RANKS = ["member", "organiser", "owner"]


class Jungle:
    def __init__(self):
        self.owner, self.organiser, self.member = person("Olga"), person("Omar"), person("Mira")
        self.outsider, self.rival = person("Otto"), person("Rita")
        self.club = club_with(self.owner, self.organiser, self.member)
        self.other_club = club_with(self.rival, slug="swamp")
        self.club.memberships.filter(player=self.organiser).update(role="organiser")
        [self.card] = children.add_children(self.club, ["Zoë Quill"])
        self.child = self.card.player
        [self.name] = members.add_names(self.club, ["Nadia"])

    def url(self, route, *args):
        return reverse(route, args=[self.club.slug, *(getattr(arg, "pk", arg) for arg in args)])

    def post(self, player, route, *args, **data):
        return client_of(player).post(self.url(route, *args), data)

    def membership(self, player):
        return self.club.memberships.get(player=player)

    def assert_needs(self, rank, url, **data):
        """Everyone below that rank is turned away, and nothing changes."""
        before = everything()
        too_low = [self.child, *(getattr(self, lower) for lower in RANKS[: RANKS.index(rank)])]
        refusals = [(self.outsider, 404), (self.rival, 404)]
        for player, status in refusals + [(player, 403) for player in too_low if rank != "member"]:
            assert client_of(player).post(url, data).status_code == status, player
        assert Client().post(url, data).url.startswith(reverse("account_login"))
        assert everything() == before

    def assert_get_changes_nothing(self, url, status=405):
        before = everything()
        assert client_of(self.owner).get(url).status_code == status
        assert client_of(self.owner).put(url).status_code == 405
        assert everything() == before


def everything():
    rows = [
        list(model.objects.order_by("pk").values()) for model in (Club, Membership, Invitation, Card, Tablet)
    ]
    users = list(User.objects.order_by("pk").values("password", "is_active"))
    return rows, users, [list(model.objects.order_by("pk").values()) for model in (Player, Placing)]


def said(response):
    return " ".join(str(message) for message in get_messages(response.wsgi_request))


def who(client):
    """The player that this client is logged in as."""
    user = client.get(reverse("clubs")).wsgi_request.user
    return user.player if user.is_authenticated else None


def log_in(card, password=None, **headers):
    client = Client(**headers)
    data = {"login": card.player.user.username, "password": password or card.password}
    client.post(reverse("account_login"), data)
    return client


def tablet_client(club):
    client = Client()
    client.post(reverse("tablet_set_up", args=[club.tablets.create(name="Blue case").key]))
    return client


def tap_pin(client, card, pictures=None):
    return client.post(reverse("tablet_pin", args=[card.player_id]), {"picture": pictures or card.pin})


def check_in(client, card, pictures=None):
    return client.post(reverse("tablet_check_in", args=[card.player_id]), {"picture": pictures or card.pin})
