"""Each request's language, and the page on which a person chooses theirs."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.languages import is_offered
from clubs import tablets

CHOSEN_ON_TABLET = "language"  # in the session, so that it ends with the visit


def language_of(request: HttpRequest) -> str:
    chosen: str = getattr(request.user, "language", "")
    if is_offered(chosen):
        return chosen
    if tablet := tablets.device_of(request):
        chosen = request.session.get(CHOSEN_ON_TABLET, "")
        return chosen if is_offered(chosen) else tablet.club.language
    return translation.get_language_from_request(request)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """In place of Django's, which knows only the cookie and the browser's wish."""

    def in_their_language(request: HttpRequest) -> HttpResponse:
        language = request.LANGUAGE_CODE = language_of(request)
        with translation.override(language):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return in_their_language
