"""One player's figures, from the results that the viewer may see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, Value, When
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.sorting import name_order
from clubs.access import clubs_of
from clubs.models import Club, Membership
from games.labels import GAME_NAMES, GENTLE, game_and_variant
from games.models import Result
from games.models.results import ResultQuerySet
from games.rules import GAMES
from stats.models import RatingStep, Tally
from stats.rates import Rate, luck_at
from stats.ratings.skill import PROVISIONAL_BELOW, points

FORM_LENGTH = 10


def visible_players(viewer: Player | None) -> QuerySet[Player]:
    """Those whose page the viewer may open."""
    mates = Membership.objects.filter(club__in=clubs_of(viewer)).values("player")
    in_public_clubs = Membership.objects.filter(club__is_public=True).values("player")
    visible = (
        Q(kind=Player.Kind.PERSON)
        | Q(kind__in=[Player.Kind.CHILD, Player.Kind.NAME], pk__in=mates)
        | Q(kind=Player.Kind.NAME, pk__in=in_public_clubs)
    )
    return Player.objects.filter(visible | Q(pk=viewer.pk) if viewer else visible)


def visible_player(pk: int, viewer: Player | None, family: Sequence[Player] = ()) -> Player:
    """`family` are the faces on the viewer's device."""
    if own := next((player for player in (viewer, *family) if player and player.pk == pk), None):
        return own
    return get_object_or_404(visible_players(viewer), pk=pk)


def results_of(player: Player, viewer: Player | None, bots: bool) -> ResultQuerySet:
    # Everyone may see their own results, and the query is quicker without the question.
    visible = Result.objects.all() if player == viewer else Result.objects.visible_to(viewer)
    results = visible.filter(placings__player=player, void=False)
    return results if bots else results.filter(with_bots=False)


class Outing(NamedTuple):
    """One result, from the player's side."""

    result_id: int
    game: str
    variant: str
    size: int
    with_bots: bool
    place: int
    won: bool


@dataclass(frozen=True)
class Record:
    outings: list[Outing]  # in the order of play

    def without_bots(self) -> "Record":
        kept = [outing for outing in self.outings if not outing.with_bots]
        return self if len(kept) == len(self.outings) else Record(kept)  # which keeps what is worked out

    @cached_property
    def overall(self) -> Rate:
        return sum(self.by_variant.values(), Rate())

    @cached_property
    def by_variant(self) -> dict[tuple[str, str], Rate]:
        grouped = defaultdict(list)
        for outing in self.outings:
            grouped[outing.game, outing.variant].append(outing)
        return {
            key: Rate(len(group), sum(each.won for each in group), sum(luck_at(each.size) for each in group))
            for key, group in sorted(grouped.items(), key=lambda item: _order_of(*item[0]))
        }

    @property
    def form(self) -> list[Outing]:
        return self.outings[-FORM_LENGTH:]

    @property
    def streak(self) -> int:
        """Wins in a row, up to now."""
        return self._streaks[-1] if self.outings and self.outings[-1].won else 0

    @property
    def longest_streak(self) -> int:
        return max(self._streaks, default=0)

    @property
    def best_variant(self) -> tuple[str, str] | None:
        """Where the interval's low end is highest against luck, so that small tables have no edge."""
        settled = {
            key: rate.low / rate.luck
            for key, rate in self.by_variant.items()
            if rate.wins and rate.matches >= PROVISIONAL_BELOW
        }
        return max(settled, key=settled.__getitem__, default=None)

    @cached_property
    def _streaks(self) -> list[int]:
        return [len(list(run)) for won, run in groupby(outing.won for outing in self.outings) if won]


def record_of(player: Player, viewer: Player | None, bots: bool = False) -> Record:
    variant = Case(When(gentle=True, then=Value(GENTLE)), default="variant")
    columns = ("pk", "game", variant, "size", "with_bots", "placings__place", "placings__won")
    rows = results_of(player, viewer, bots).in_order_played().values_list(*columns)
    return Record([Outing._make(row) for row in rows])


@dataclass(frozen=True)
class Rating:
    club: Club | None
    game: str
    variant: str
    rating: int
    matches: int

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_BELOW

    @property
    def key(self) -> str:
        return f"{self.club.slug if self.club else ''}.{self.game}.{self.variant}"

    @cached_property
    def where(self) -> str:
        return self.club.name if self.club else _("Whole site")

    @cached_property
    def what(self) -> str:
        return variant_label(self.game, self.variant)


def ratings_of(player: Player, viewer: Player | None) -> list[Rating]:
    """The site's first, then each club's."""
    visible = Q(club__is_public=True) | Q(club__in=clubs_of(viewer))
    if player.kind == Player.Kind.PERSON:
        visible |= Q(club=None)
    tallies = Tally.objects.filter(visible, player=player, period="").select_related("club")
    ratings = [
        Rating(tally.club, tally.game, tally.variant, points(tally.mu), tally.rated_matches)
        for tally in tallies
        if tally.mu is not None
    ]
    return sorted(
        ratings, key=lambda r: (name_order(r.club.name) if r.club else "", _order_of(r.game, r.variant))
    )


def rating_history(player: Player, rating: Rating) -> dict[date, int]:
    """The rating at the end of each day of play. `rating` is one that `ratings_of` gave."""
    steps = RatingStep.objects.filter(player=player, club=rating.club, result__game=rating.game)
    if rating.variant:
        steps = steps.filter(
            result__in=Result.objects.filter(placings__player=player).counted_as(rating.variant)
        )
    steps = steps.order_by("result__played_at", "result__order", "result_id")
    return {
        day: points(mu)
        for day, mu in steps.values_list("result__played_on", "variant_mu" if rating.variant else "mu")
    }


def variant_label(game: str, variant: str) -> str:
    return game_and_variant(game, variant) if variant else str(GAME_NAMES[game])


def _order_of(game: str, variant: str) -> tuple[int, int]:
    return list(GAMES).index(game), ["", *GAMES[game].variants, GENTLE].index(variant)
