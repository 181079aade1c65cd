"""The mark on views that a busy site draws in another process, and the page for work that was stopped."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.commands import explain

View = TypeVar("View", bound=Callable[..., Any])

# The key under which `config.side_pages` leaves a `JobFailed` in the request's scope.
STOPPED = "stopped_job"


def heavy(view: View) -> View:
    """For a view that takes as long as dozens of moves. It may be ended at any moment.

    So it must only read, or write what may be lost, such as a season's summary.
    """

    @wraps(view)
    def unless_stopped(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if failure := getattr(request, "scope", {}).get(STOPPED):
            return stopped_page(request, explain(failure))
        return view(request, *args, **kwargs)

    vars(unless_stopped)["is_heavy"] = True
    return cast(View, unless_stopped)


def is_heavy(view: Callable[..., Any]) -> bool:
    return getattr(view, "is_heavy", False)


def stopped_page(request: HttpRequest, cause: str, advice: str = "") -> HttpResponse:
    return render(request, "accounts/stopped.html", {"cause": cause, "advice": advice}, status=503)
