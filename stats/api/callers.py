"""Who is asking the API: a club's token, a signed-in browser, or anyone."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from accounts import limits
from accounts.models import Player
from accounts.players import viewer_of
from clubs.access import clubs_of
from clubs.models import Club
from games.models import Result
from leagues.models import Season
from stats.api.tokens import club_of_token
from stats.history.naming import Names, nameable
from stats.scopes import LISTED_IN_CLUB


@dataclass(frozen=True)
class Caller:
    """A token reads what a member would of its own club, and nothing else."""

    viewer: Player | None = None
    token_club: Club | None = None

    @property
    def own_clubs(self) -> QuerySet[Club]:
        return Club.objects.filter(pk=self.token_club.pk) if self.token_club else clubs_of(self.viewer)

    @property
    def clubs(self) -> QuerySet[Club]:
        if self.token_club:
            return self.own_clubs
        return Club.objects.filter(Q(is_public=True) | Q(pk__in=self.own_clubs))

    @property
    def seasons(self) -> QuerySet[Season]:
        return Season.objects.filter(league__club__in=self.clubs).select_related("league__club")

    @property
    def results(self) -> QuerySet[Result]:
        if self.token_club:
            return Result.objects.filter(club=self.token_club)
        return Result.objects.visible_to(self.viewer)

    def players(self, club: Club | None = None) -> QuerySet[Player]:
        """Those who can be named, and have a result that can be seen."""
        results = self.results.filter(club=club) if club else self.results
        has_played = Exists(results.filter(placings__player=OuterRef("pk")))
        return Player.objects.filter(
            has_played, nameable(self.own_clubs, self.viewer), kind__in=LISTED_IN_CLUB
        )

    def names(self, players: Iterable[Player]) -> Names:
        return Names(self.own_clubs, players, self.viewer)


class ClubTokenIfAny(HttpBearer):
    """A wrong token is refused, and not taken for none: its owner would silently get less."""

    def __call__(self, request: HttpRequest) -> Caller:
        if not limits.use("api", limits.address_of(request)):
            raise HttpError(429, "Too many requests from this address. Wait a minute.")
        if "Authorization" not in request.headers:
            return Caller(viewer=viewer_of(request))
        caller: Caller | None = super().__call__(request)
        if caller is None:
            raise HttpError(
                401,
                "This token is unknown or revoked, or its maker has left the club, no longer runs it "
                "or has a new password. Send it as 'Authorization: Bearer TOKEN'.",
            )
        return caller

    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        club = club_of_token(token)
        return Caller(token_club=club) if club else None


def caller_of(request: HttpRequest) -> Caller:
    caller: Caller = vars(request)["auth"]
    return caller
