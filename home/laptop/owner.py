"""The first run's first step, and where a double-click leads on all later runs."""

import threading
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login, password_validation
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.forms import AS_TYPED, NameField
from accounts.models import Player, User
from accounts.players import check_name_is_free, viewer_of
from clubs.models import Club
from home.laptop import first_run

_one_at_a_time = threading.Lock()  # enough, since a site with several workers has no first run


class OwnerForm(forms.Form):
    name = NameField(label=_("Your name"))
    password = forms.CharField(label=_("Password"), help_text=_("Eight letters or more."), strip=False)
    again = forms.CharField(label=_("Password again"), strip=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs.update(AS_TYPED, autocomplete="username")
        for name in ("password", "again"):
            self.fields[name].widget = forms.PasswordInput({"autocomplete": "new-password"})

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_name_is_free(name)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def make_owner(request: HttpRequest) -> HttpResponse:
    if not first_run.is_from_this_machine(request):
        raise Http404
    with _one_at_a_time:
        if first_run.has_owner():
            return redirect("phones" if request.user.is_superuser else "front")
        if not first_run.has_key(request):
            return render(request, "home/laptop/no_key.html", status=403)
        # Whoever has an account here already should not need a second.
        viewer = viewer_of(request)
        account = viewer.user if viewer and viewer.kind == Player.Kind.PERSON else None
        form = OwnerForm(request.POST if request.method == "POST" else None)
        if request.method == "POST" and account:
            User.objects.filter(pk=account.pk).update(is_superuser=True, is_staff=True)
        elif form.is_valid():
            owner = User.objects.create_superuser(
                form.cleaned_data["name"], "", form.cleaned_data["password"]
            )
            login(request, owner, settings.AUTHENTICATION_BACKENDS[0])
        else:
            return render(request, "home/laptop/owner.html", {"form": form, "account": account})
    return redirect("phones" if Club.objects.exists() else "sample_club")
