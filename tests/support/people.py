from django.conf import settings
from django.test import Client

from accounts.players import create_account
from clubs.models import Club, Membership

PASSWORD = "ripe-banana-42"


def person(name="Mira", **fields):
    return create_account(name, PASSWORD, **fields)


def people(count):
    return [person(name) for name in ["Mira", "Jonas", "Zoë", "Léa", "Tomás", "Sam", "Noor", "Kai"][:count]]


def client_of(player):
    client = Client()
    client.force_login(player.user)
    return client


def session_cookie(player):
    return settings.SESSION_COOKIE_NAME, client_of(player).cookies[settings.SESSION_COOKIE_NAME].value


def club_with(owner, *members, slug="jungle", **fields):
    club = Club.objects.create(name=slug.title(), slug=slug, **fields)
    Membership.objects.create(club=club, player=owner, role=Membership.Role.OWNER)
    Membership.objects.bulk_create(Membership(club=club, player=member) for member in members)
    return club


def site_owner():
    player = person("Root")
    player.user.is_superuser = player.user.is_staff = True
    player.user.save()
    return player
