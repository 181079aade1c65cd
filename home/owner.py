"""The page of the site's owner: is all well, and where is the rest."""

import shutil
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from home.backups import daily

View = Callable[[HttpRequest], HttpResponseBase]


def site_owner_required(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request)

    return guarded


@require_safe
@site_owner_required
def site(request: HttpRequest) -> HttpResponse:
    context = {
        "last_backup": next(iter(daily.kept()), None),
        # The backup ran in the background, in English.
        "failure": "" if daily.is_done_today() else gettext(daily.failure),
        "backs_up_daily": settings.DAILY_BACKUPS > 0,
        "disk": shutil.disk_usage(settings.DATA_DIR),
        "has_room": daily.has_room(),
        "version": settings.VERSION,
    }
    return render(request, "home/site.html", context)
