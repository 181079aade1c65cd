"""Leaving a club and being removed from it, which also frees one's seats at its tables and in its seasons."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import members
from clubs.guards import member_required, organiser_required
from clubs.members import Refused
from clubs.models import Club, Membership
from clubs.views.common import acting, membership_or_404
from games import lobby
from games.live.play import play
from games.models import Match
from games.rules.base import IllegalMove
from leagues.actions.seasons import mend_tables
from leagues.models import Season


@require_POST
@member_required
def leave(request: HttpRequest, club: Club) -> HttpResponse:
    membership = membership_or_404(club, acting(request).pk)
    members.leave(membership)
    _free_seats(membership)
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@require_POST
@organiser_required
def remove(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    membership = membership_or_404(club, player_id)
    members.remove(membership, by=acting(request))
    _free_seats(membership)
    messages.success(request, _("%(name)s is in the archive now.") % {"name": membership.player.name})
    return redirect("club_members", club.slug)


def _free_seats(membership: Membership) -> None:
    for match in membership.club.matches.filter(status=Match.Status.OPEN, seats__player=membership.player):
        with suppress(Refused):  # it has just started, or its seats are a league's
            lobby.unseat(match, membership.player_id)
    # With no clock, the others on their tablet would wait for them for good.
    running = membership.player.seats.filter(match__club=membership.club, match__status=Match.Status.RUNNING)
    for seat in running.exclude(device=""):
        with suppress(IllegalMove):  # they had left it already
            play(seat.match_id, seat.number, {"type": "leave"})
    seasons = Season.objects.filter(league__club=membership.club, closed_at=None)
    for season in seasons.filter(entries__player=membership.player, entries__withdrawn=False):
        mend_tables(season)
