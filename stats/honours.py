"""Titles and other trophies of closed seasons and cups. None is stored, so a correction moves them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.access import clubs_of
from leagues.models import Entry, Season
from leagues.summaries import shares_of_closed

CONSOLATION = 0  # as a medal
METALS = {1: "gold", 2: "silver", 3: "bronze", CONSOLATION: "leaf"}


@dataclass(frozen=True)
class Trophy:
    player_id: int
    season: Season
    medal: int
    division: int = 1

    @property
    def is_title(self) -> bool:
        return self.medal == 1 and self.division == 1

    @property
    def metal(self) -> str:
        return METALS[self.medal]

    @property
    def name(self) -> str:
        if self.is_title:
            return _("Cup winner") if self.season.is_cup else _("Champion")
        if self.medal == CONSOLATION:
            return _("Winner of the consolation cup")
        if self.season.divisions > 1:
            return _("Place %(rank)s in division %(division)s") % {
                "rank": self.medal,
                "division": self.division,
            }
        return _("Second place") if self.medal == 2 else _("Third place")

    @property
    def worth(self) -> tuple[bool, int, int]:
        """Less is better."""
        return self.medal == CONSOLATION, self.division, self.medal


def seasons_visible_to(viewer: Player | None) -> QuerySet[Season]:
    return Season.objects.filter(Q(league__club__is_public=True) | Q(league__club__in=clubs_of(viewer)))


def trophies_in(seasons: QuerySet[Season]) -> dict[Season, list[Trophy]]:
    """Each closed one of the seasons, the last to end first, with its trophies, the best first."""
    closed = list(seasons.exclude(closed_at=None).select_related("league__club").order_by("-ends_on", "-pk"))
    shares = shares_of_closed(closed)
    trophies = {}
    for season in closed:
        won = [
            Trophy(share.player, season, share.medal or CONSOLATION, share.division)
            for share in shares[season.pk]
            if share.medal or share.won_consolation
        ]
        trophies[season] = sorted(won, key=lambda trophy: trophy.worth)
    return trophies


def trophies_of(player_ids: Collection[int], seasons: QuerySet[Season]) -> dict[int, list[Trophy]]:
    """For each of the players: the best first, and of equal ones the newest.

    `seasons` are those that the reader may know of, such as `seasons_visible_to(viewer)` or one club's.
    """
    entered = Entry.objects.filter(player__in=player_ids).values("season")
    found: dict[int, list[Trophy]] = {pk: [] for pk in player_ids}
    for trophies in trophies_in(seasons.filter(pk__in=entered)).values():
        for trophy in trophies:
            if trophy.player_id in found:
                found[trophy.player_id].append(trophy)
    return {pk: sorted(trophies, key=lambda trophy: trophy.worth) for pk, trophies in found.items()}
