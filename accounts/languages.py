"""What all apps need to know of languages. `home/languages.py` decides on a request's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.formats import get_format
from django.utils.translation import get_language_from_request, override
from django.utils.translation import gettext as _


def language_choices() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


def is_offered(language: str | None) -> bool:
    return any(language == code for code, _name in settings.LANGUAGES)


@contextmanager
def in_english() -> Iterator[None]:
    """For what programs read. As a decorator it is safe in threads, which Django's `override` is not."""
    with override(settings.LANGUAGE_CODE):
        yield


def with_decimal_mark(number: str) -> str:
    """7.5 or 7,5, for a person to read."""
    return number.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in number else number


def labelled(name: object, value: object) -> str:
    """With the reader's colon: French puts a space before it."""
    return _("%(name)s: %(value)s") % {"name": name, "value": value}


def in_quotes(text: str) -> str:
    # Translators: the language's own quotation marks, around a name or a file's cell
    return _("“%s”") % text


def language_from_headers(accept_language: str, cookie: str = "", named: str = "") -> str:
    """For a socket or a refusal, which have no request of Django's. A `named` language comes first."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: named} if named else parse_cookie(cookie)
    return get_language_from_request(request)
