"""Which device is asking, and who plays on it without a log-in."""

import secrets
from collections.abc import Collection, Mapping
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player
from clubs import tablets
from clubs.models import Tablet
from games.models import DevicePlayer

COOKIE = "device"


def device_in(cookies: Mapping[str, str]) -> str:
    """What `Seat.device` holds: a digest, so that a stored match gives nobody the cookie.

    A club's tablet is known by its own cookie, and so shows no family's faces.
    """
    key = cookies.get(tablets.COOKIE) or cookies.get(COOKIE, "")
    return sha256(key.encode(errors="replace")).hexdigest()[:32] if key else ""


def device_of_tablet(tablet: Tablet) -> str:
    return device_in({tablets.COOKIE: tablet.key})


def ensure_device(request: HttpRequest) -> str:
    """Gives a new device its key. Pass the response to `keep_cookie`."""
    if not device_in(request.COOKIES):
        request.COOKIES[COOKIE] = secrets.token_urlsafe(24)
    return device_in(request.COOKIES)


def keep_cookie(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Browsers let a cookie last 400 days at most, so each use renews it."""
    key = request.COOKIES.get(COOKIE, "")
    if key and key.isascii() and key.isprintable():
        secure = request.is_secure()
        response.set_cookie(COOKIE, key, tablets.COOKIE_LASTS, secure=secure, httponly=True, samesite="Lax")
    return response


def on_device(device: str) -> QuerySet[DevicePlayer]:
    """In the order in which they came."""
    rows = DevicePlayer.objects.working().filter(device=device) if device else DevicePlayer.objects.none()
    return rows.select_related("player").order_by("pk")


def family_of(request: HttpRequest) -> list[Player]:
    """Those whom a family's device remembers."""
    return [row.player for row in on_device(device_in(request.COOKIES)).filter(tablet=None)]


def checked_in(device: str) -> list[Player]:
    """The children who play together on a club's tablet."""
    return [row.player for row in on_device(device).exclude(tablet=None)]


@transaction.atomic
def check_in(tablet: Tablet, child: Player) -> None:
    """For a child who has shown their pictures. They are at one tablet at a time."""
    child.on_devices.exclude(tablet=None).exclude(tablet=tablet).delete()
    child.on_devices.update_or_create(
        device=device_of_tablet(tablet), defaults={"tablet": tablet, "since": timezone.now()}
    )


def ended(row_ids: Collection[int]) -> set[int]:
    return set(row_ids) - set(
        DevicePlayer.objects.working().filter(pk__in=row_ids).values_list("pk", flat=True)
    )
