from django.http import HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.players import viewer_of
from clubs.models import Club, Membership

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def acting(request: HttpRequest) -> Player:
    """The viewer, behind a guard that lets in members only."""
    player = viewer_of(request)
    assert player is not None
    return player


def membership_or_404(club: Club, player_id: int) -> Membership:
    # Unlike `player_id`, `player__id` copes with a number that is too big for the database.
    return get_object_or_404(club.memberships.select_related("player__user"), player__id=player_id)
