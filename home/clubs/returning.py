"""Coming back to a club, which also gives back one's seats in its seasons."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.players import viewer_of
from clubs.guards import organiser_required
from clubs.models import Club
from clubs.views import invitations, members
from clubs.views.common import membership_or_404
from leagues.actions.seasons import seat_again


@require_POST
@organiser_required
def bring_back(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    response = members.bring_back(request, club.slug, player_id=player_id)
    seat_again(membership_or_404(club, player_id).player)
    return response


def accept_invitation(request: HttpRequest, key: str) -> HttpResponse:
    response = invitations.accept(request, key)
    if request.method == "POST" and (player := viewer_of(request)):
        seat_again(player)
    return response
