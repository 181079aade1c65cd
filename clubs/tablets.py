"""Devices that a club's children share, and logging a child in without a typed password."""

from collections.abc import Collection
from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import limits
from accounts.codes import new_key
from accounts.models import Player
from accounts.players import forget_viewer, viewer_of
from clubs.models import Card, Tablet

COOKIE = "club_tablet"  # templates ask for it by this name too
COOKIE_LASTS = timedelta(days=400)
LINK_LASTS = timedelta(hours=1)
VISIT_LASTS = timedelta(hours=2)  # for a child who walks off before a match ends
VISIT_BEGAN = "tablet_visit_began"  # in the session
PIN_LIMITS = ("wrong pin", "wrong pin all day")


def awaiting_set_up() -> QuerySet[Tablet]:
    return Tablet.objects.working().filter(set_up_at=None, created_at__gt=timezone.now() - LINK_LASTS)


def set_up(link_key: str) -> str | None:
    """The key for the device's cookie, or None if the link has been used or has run out."""
    key = new_key()
    return key if awaiting_set_up().filter(key=link_key).update(key=key, set_up_at=timezone.now()) else None


def remember(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    response.set_cookie(COOKIE, key, COOKIE_LASTS, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


def tablet_of(request: HttpRequest) -> Tablet | None:
    """The tablet that may show the club's children."""
    return _by_cookie(request, Tablet.objects.working())


def device_of(request: HttpRequest) -> Tablet | None:
    """Also one that has stopped with its maker. It is still shared, so a log-in on it is still a visit."""
    return _by_cookie(request, Tablet.objects.all())


def _by_cookie(request: HttpRequest, among: QuerySet[Tablet]) -> Tablet | None:
    key = request.COOKIES.get(COOKIE, "")
    if not key or not key.isprintable():
        return None
    return among.exclude(set_up_at=None).select_related("club").filter(key=key).first()


@transaction.atomic
def revoke(tablet: Tablet) -> None:
    Session.objects.filter(session_key=tablet.session_key).delete()
    Player.objects.filter(pk=tablet.player_id or 0).recheck_access()
    tablet.delete()


def begin_visit(request: HttpRequest, tablet: Tablet, player: Player) -> None:
    """Makes the session a short one that revoking the tablet ends. A tablet has one at a time."""
    request.session.set_expiry(timezone.now() + VISIT_LASTS)
    request.session[VISIT_BEGAN] = timezone.now().isoformat()
    request.session.save()  # one that has just been emptied has no key yet
    session_key = request.session.session_key
    Session.objects.filter(session_key=tablet.session_key).exclude(session_key=session_key).delete()
    Tablet.objects.filter(pk=tablet.pk).update(player=player, session_key=session_key)
    # Those who played here together have gone, and so has this player from any other tablet.
    tablet.check_ins.all().delete()
    player.on_devices.exclude(tablet=None).delete()


def ended_visits(session_keys: Collection[str]) -> set[str]:
    going = Session.objects.filter(session_key__in=session_keys, expire_date__gt=timezone.now())
    return set(session_keys) - set(going.values_list("session_key", flat=True))


def pin_is_locked(card: Card) -> bool:
    return any(limits.is_used_up(limit, card.seed) for limit in PIN_LIMITS)


def try_pin(card: Card, pictures: list[str]) -> bool:
    guess = limits.Guess(card.seed, *PIN_LIMITS)
    if not (guess.is_allowed and constant_time_compare(" ".join(pictures), " ".join(card.pin))):
        return False
    guess.take_back()
    return True


def sign_in(request: HttpRequest, card: Card) -> None:
    sign_out(request)
    auth.login(request, card.player.user)
    if tablet := device_of(request):
        begin_visit(request, tablet, card.player)


def sign_out(request: HttpRequest) -> None:
    player = viewer_of(request)
    auth.logout(request)
    forget_viewer(request)
    if player:
        Player.objects.filter(pk=player.pk).recheck_access()
