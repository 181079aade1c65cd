"""What every address of a table checks first."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.players import View, viewer_of
from clubs.members import Refused
from games import access
from games.models import Match


def reachable(field: str) -> Callable[[View], View]:
    """Passes the view the table that the address names, if this visitor may come near it."""

    def decorator(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            match = get_object_or_404(Match, **{field: kwargs.pop(field)})
            if not access.may_watch(match, viewer_of(request)):
                if request.user.is_authenticated:
                    raise PermissionDenied(_("This table is for the members of its club."))
                return redirect_to_login(request.path if request.method == "GET" else "/")
            try:
                return view(request, match, **kwargs)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return redirect(match if match.status == Match.Status.OPEN else "lobby")

        return guarded

    return decorator
