"""Whether phones may join, the address that they get, and the room's QR code."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import network
from accounts.pages import full_address, is_local, render_page_or_part
from clubs.members import Refused
from clubs.models import Club
from home.laptop.first_run import is_from_this_machine
from home.owner import site_owner_required


@require_http_methods(["GET", "HEAD", "POST"])
@site_owner_required
def phones(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            _change(request)
        except Refused as refusal:
            messages.error(request, str(refusal))
        except OSError as error:
            messages.error(request, _("That could not be changed: %(cause)s") % {"cause": error})
        return redirect("phones")
    listener, address = network.listener, full_address(request, "/")
    is_open = listener is not None and listener.host == network.EVERYWHERE
    is_here = is_from_this_machine(request)
    context = {
        "address": "" if is_local(address) else address,
        "is_open": is_open,
        "was_asked": network.choices().phones is not None,
        "may_switch": bool(is_here and listener and listener.move),
        "addresses": network.addresses() if is_here and is_open and not settings.LAN_URL else [],
        "picked": network.picked_address() if is_open else None,
        "sample": Club.objects.filter(is_sample=True).first(),
        "has_club": Club.objects.filter(is_sample=False).exists(),
    }
    return render_page_or_part(request, "home/laptop/phones.html", "code", context)


def _change(request: HttpRequest) -> None:
    if not network.listener or not is_from_this_machine(request):
        raise Refused(_("This can be changed only on the computer that runs the site."))
    if "address" in request.POST:
        _pick(request.POST["address"])
    elif not network.listener.move:
        raise Refused(_("That was decided when the site was started."))
    elif (answer := request.POST.get("phones")) in ("yes", "no"):
        network.listener.move(network.EVERYWHERE if answer == "yes" else network.THIS_MACHINE)
        network.choose(phones=answer == "yes")


def _pick(ip: str) -> None:
    adapters = {address.ip: address.adapter for address in network.addresses()} | {"": ""}
    if ip not in adapters:
        raise Refused(_("This computer no longer has that address."))
    network.choose(adapter=adapters[ip], address=ip)
