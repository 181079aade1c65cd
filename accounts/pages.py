"""What the views of every app share."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.network import url_for_phones


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def render_page_or_part(
    request: HttpRequest, template: str, part: str, context: dict[str, Any]
) -> HttpResponse:
    """One address and one template serve the page, and to htmx the partial of that name."""
    response = render(request, f"{template}#{part}" if is_htmx(request) else template, context)
    patch_vary_headers(response, ["HX-Request"])
    return response


def on_this_site(path: str) -> str:
    """Where a `next` field may lead: to that path, or else to the front page."""
    is_ours = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours else "/"


def is_local(address: str) -> bool:
    """Whether it works only on the computer that serves the site."""
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1")


def full_address(request: HttpRequest, path: str) -> str:
    """An address for another device: "localhost" would lead a phone nowhere."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if is_local(f"//{request.get_host()}") and (for_phones := url_for_phones()):
        return f"{for_phones}{path}"
    return request.build_absolute_uri(path)


def address_for_mail(request: HttpRequest, path: str) -> str:
    """Never from the Host header, which is the sender's to choose: failing all else, the socket's own."""
    if known := settings.SITE_URL or url_for_phones():
        return f"{known}{path}"
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == '80' else f':{port}'}{path}"
