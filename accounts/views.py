import logging

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.pages import on_this_site
from accounts.players import GUEST_KEY

logger = logging.getLogger(__name__)


@require_POST
def forget_guest(request: HttpRequest) -> HttpResponse:
    """A guest's way to log out, for a device that goes from hand to hand."""
    Player.objects.filter(pk=request.session.pop(GUEST_KEY, None)).recheck_access()
    return HttpResponseRedirect(on_this_site(request.POST.get("next", "")))


def password_reset(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_URL:
        return render(request, "account/password_reset_by_hand.html")
    try:
        response: HttpResponse = allauth_views.password_reset(request)
    except OSError as error:  # smtplib's own errors are of this kind too
        logger.error("The mail server in EMAIL_URL did not take a message: %r", error)
        return render(request, "account/mail_failed.html")
    return response
