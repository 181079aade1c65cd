"""Who may make the site's owner in a browser. `serve` imports this before Django is set up."""

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import connection
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlencode

from accounts import network
from accounts.pages import is_local

ROUTE = "site/start/"
PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def is_server() -> bool:
    return bool(settings.SITE_URL or settings.PROXIES or settings.REDIS_URL)


def has_owner() -> bool:
    return get_user_model().objects.filter(is_superuser=True).exists()


def is_due_at(url: str) -> bool:
    """For the start, whose thread then has no more use for the database."""
    try:
        return _is_offered_at(url) and not has_owner()
    finally:
        connection.close()


def page_to_open(url: str) -> str:
    """Where `serve --open` leads. Once there is an owner, the first run's page sends the browser on."""
    return url + path() if _is_offered_at(url) else f"{settings.SITE_URL or url}/"


def _is_offered_at(url: str) -> bool:
    return not is_server() and is_local(url)


def is_from_this_machine(request: HttpRequest) -> bool:
    """The host counts too, since another site's name can be made to lead to this machine."""
    return (
        network.listener is not None
        and not is_server()
        and request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        and is_local(f"//{request.get_host()}")
        and not any(name in request.headers for name in PROXY_HEADERS)
    )


def path() -> str:
    """It holds a key, since a tunnel or a silent proxy makes any visitor look like one from this machine."""
    return f"/{ROUTE}?{urlencode({'key': _key()})}"


def has_key(request: HttpRequest) -> bool:
    return constant_time_compare(request.GET.get("key", ""), _key())


def _key() -> str:
    return salted_hmac("first run", "", algorithm="sha256").hexdigest()[:24]
