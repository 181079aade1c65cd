import re
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts import site_name


class OwnersSite(admin.AdminSite):
    """It has no log-in or log-out of its own: the site's have the limits, and end the sockets."""

    site_header = site_title = lazy(site_name.shown, str)()
    index_title = _("Manage the site")
    enable_nav_sidebar = False
    final_catch_all_view = False

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            _check_for_the_database(request)
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")


def _check_for_the_database(request: HttpRequest) -> None:
    """The admin puts its address and the ids of ticked rows into queries as they come."""
    ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
    if "%00" in request.get_full_path() or not all(re.fullmatch(r"[0-9]{1,18}", pk) for pk in ticked):
        raise BadRequest("No row has that id or name.")


class OnlyChanges(admin.ModelAdmin):
    """For rows that the site's own pages make."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
