"""Each request's language, and the page on which a person chooses theirs."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.languages import is_offered
from accounts.models import User
from accounts.pages import on_this_site
from clubs import tablets
from clubs.views.common import page_with_form

CHOSEN_ON_TABLET = "language"  # in the session, so that it ends with the visit
COOKIE_LASTS = timedelta(days=400)


def language_of(request: HttpRequest) -> str:
    if request.path_info.startswith("/api/v1/"):  # programs read it
        return settings.LANGUAGE_CODE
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


@page_with_form
def choose(request: HttpRequest) -> HttpResponse:
    """An empty choice goes back to the browser's language, or on a tablet to the club's."""
    is_tablet = tablets.device_of(request) is not None
    if request.method != "POST":
        came_from = request.headers.get("Referer", "").removeprefix(request.build_absolute_uri("/")[:-1])
        context = {"next": on_this_site(came_from), "is_tablet": is_tablet, "languages": settings.LANGUAGES}
        return render(request, "home/language.html", context)
    language = request.POST.get("language", "")
    if language and not is_offered(language):
        raise BadRequest("The site does not have that language.")
    response = HttpResponseRedirect(on_this_site(request.POST.get("next", "")))
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language)
    if is_tablet:
        request.session[CHOSEN_ON_TABLET] = language
    elif language:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            COOKIE_LASTS,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response
