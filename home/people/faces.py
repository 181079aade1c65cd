"""What a grown-up can do with the faces that a family's device remembers."""

from functools import wraps

from allauth.account.adapter import get_adapter
from allauth.decorators import rate_limit
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import SignupForm
from accounts.models import Player
from accounts.players import View
from clubs.views.common import page_with_form, posted
from games.devices import device_in, family_of
from home.people import deleting
from home.people.forms import DeleteForm, FaceForm
from home.people.views import download


def of_this_device(view: View) -> View:
    """Passes the view the face that the address names. One that has become an account needs its log-in."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, player_id: int) -> HttpResponse:
        face = next((face for face in family_of(request) if face.pk == player_id), None)
        if face is None:
            raise Http404
        if face.kind != Player.Kind.GUEST:
            raise PermissionDenied(_("This face has an account now. Log in to it for that."))
        return view(request, face)

    return guarded


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "home/faces/index.html", {"faces": family_of(request)})


@page_with_form
@of_this_device
def edit(request: HttpRequest, face: Player) -> HttpResponse:
    form = FaceForm(face, family_of(request), posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("faces")
    return render(request, "home/faces/edit.html", {"form": form, "face": face})


@require_safe
@of_this_device
def data(request: HttpRequest, face: Player) -> HttpResponse:
    return download(request, face)


@page_with_form
@of_this_device
def forget(request: HttpRequest, face: Player) -> HttpResponse:
    form = DeleteForm(posted(request))
    if form.is_valid():
        deleting.delete_person(face)
        messages.success(request, _("Deleted. Their results stay, without the name."))
        return redirect("faces")
    return render(request, "home/faces/forget.html", {"form": form, "face": face})


@page_with_form
@rate_limit(action="signup")
@of_this_device
def keep(request: HttpRequest, face: Player) -> HttpResponse:
    """Nobody is logged in or out by it, and the face stays on the device."""
    if not get_adapter(request).is_open_for_signup(request):
        return render(request, "account/signup_closed.html")
    form = SignupForm(posted(request), guest=face)
    if form.is_valid():
        form.save(request)
        messages.success(request, _("%(name)s can now log in on any device.") % {"name": face.name})
        return redirect("faces")
    return render(request, "home/faces/keep.html", {"form": form, "face": face})


@require_POST
def take_off(request: HttpRequest, player_id: int) -> HttpResponse:
    """Only an account, since a guest would be lost to everyone."""
    face = next((face for face in family_of(request) if face.pk == player_id and face.user_id), None)
    if face is None:
        raise Http404
    face.on_devices.filter(device=device_in(request.COOKIES)).delete()
    messages.success(request, _("%(name)s is off this device. The account stays.") % {"name": face.name})
    return redirect("faces")
