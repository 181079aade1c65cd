"""A club's tokens, and the organiser's page for them and for embedding."""

import hashlib
import secrets
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from accounts.pages import full_address
from accounts.players import viewer_of
from accounts.sorting import NameOrder
from clubs.guards import organiser_required
from clubs.models import Club, Membership
from stats.models import ClubToken

MOST_TOKENS = 20


def issue_token(club: Club, name: str, by: Player | None) -> str:
    """Returns the secret, which cannot be had again."""
    secret = f"monkey_{secrets.token_urlsafe(32)}"
    ClubToken.objects.create(club=club, name=name, digest=_digest(secret), made_by=by)
    return secret


def club_of_token(secret: str) -> Club | None:
    token = _tokens().filter(digest=_digest(secret)).select_related("club").first()
    return token.club if token and not (token.is_stopped or token.is_from_old_log_in) else None


def _tokens() -> QuerySet[Any]:
    """With the reasons to stop. Whoever stole a password could have made one, so a new password is one."""
    left = Membership.objects.filter(club=OuterRef("club"), player=OuterRef("made_by"), left_at__isnull=False)
    return ClubToken.objects.with_standing().annotate(
        maker_left=Exists(left), is_from_old_log_in=Q(made_by__user__locked_out_at__gte=F("made_at"))
    )


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("What is it for?"),
        max_length=60,
        help_text=gettext_lazy("Such as “Our spreadsheet”."),
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.club = club

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.club.tokens.filter(name=name).exists():  # as after reloading the page that showed it
            raise forms.ValidationError(
                _("A token has that name already. Revoke it, or choose another name.")
            )
        if self.club.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(_("A club can have %d tokens. Revoke one first.") % MOST_TOKENS)
        return name


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@organiser_required
def tokens(request: HttpRequest, club: Club) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None, club), None
    if form.is_valid():
        secret = issue_token(club, form.cleaned_data["name"], viewer_of(request))
        form = TokenForm(None, club)
    context = {
        "club": club,
        "form": form,
        "secret": secret,
        "tokens": _tokens().filter(club=club).select_related("made_by"),
        "api_address": full_address(request, reverse("api:matches")),
        "embeds": [
            (league, full_address(request, reverse("embed_league", args=[league.pk])))
            for league in club.leagues.exclude(seasons=None).order_by(NameOrder("name"), "pk")
        ],
    }
    return render(request, "stats/api/tokens.html", context)


@require_POST
@organiser_required
def revoke(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    club.tokens.filter(pk=pk).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens", club.slug)
