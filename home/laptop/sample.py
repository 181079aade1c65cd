"""The owner adds the sample club to a site that has no club yet, and takes it away again."""

import threading

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.commands import CommandFailed, call_apart
from accounts.models import Player
from accounts.players import player_of_user
from clubs.members import Refused
from clubs.models import Club
from home import demo
from home.demo import removing
from home.owner import site_owner_required

# Fewer than the command's, since someone is waiting, and so is every other write.
MATCHES = 40

_one_at_a_time = threading.Lock()  # a second click waits for the first, and finds its work done


@require_http_methods(["GET", "HEAD", "POST"])
@site_owner_required
def sample(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            return _change(request)
        except (CommandFailed, Refused) as failure:
            messages.error(request, str(failure))
    context = {"has_sample": demo.is_demo_site(), "has_clubs": Club.objects.exists()}
    return render(request, "home/laptop/sample.html", context)


def _change(request: HttpRequest) -> HttpResponse:
    with _one_at_a_time:
        if "remove" in request.POST:
            call_apart(removing.remove_sample)
            messages.success(request, _("The sample club is gone."))
            return redirect("clubs")
        if not Club.objects.exists():
            call_apart(add_sample, player_of_user(request.user))
    return redirect("phones")


def add_sample(owner: Player) -> None:
    demo.fill(MATCHES, lambda done: None, visitor=owner)
