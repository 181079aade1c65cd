"""The pages for a request that failed. Those for a fault ask the database nothing: it may be what failed."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language_from_request, override
from django.views.defaults import page_not_found


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that cannot be saved for a bad request.
    with _in_readers_language(request):
        return _storage_page(exception) or HttpResponse(render_to_string("400.html"), status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": "There is no such address. /api/ lists them all."}, status=404)
    return page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    with _in_readers_language(request):
        return _storage_page(sys.exception()) or HttpResponse(render_to_string("500.html"), status=500)


def _in_readers_language(request: HttpRequest) -> override:
    """A request can fail before its language is known, or after that has been put away."""
    return override(getattr(request, "LANGUAGE_CODE", None) or get_language_from_request(request))


def _storage_page(error: BaseException | None) -> HttpResponse | None:
    while error:
        if cause := _storage_cause(error):
            page = render_to_string("503.html", {"cause": cause})
            return HttpResponse(page, status=503, headers={"Retry-After": "10"})
        error = error.__cause__ or error.__context__
    return None


def _storage_cause(error: BaseException) -> str | None:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "full"
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    # SQLite names its errors, and PostgreSQL numbers them.
    code = getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None)
    if code == "SQLITE_ERROR":  # a wrong query, which waiting does not mend
        return None
    return "full" if code in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100") else "busy"
