"""Which language a browser asks for. `home/languages.py` puts a person's and a club's choice before it."""

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request


def language_choices() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


def is_offered(language: str | None) -> bool:
    return any(language == code for code, _name in settings.LANGUAGES)


def language_from_headers(accept_language: str, cookie: str = "", named: str = "") -> str:
    """For a socket or a refusal, which have no request of Django's. A `named` language comes first."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: named.lower()} if named else parse_cookie(cookie)
    return get_language_from_request(request)
