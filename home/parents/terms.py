"""The span of time that a report covers. It is never over a year, so no page reads a whole history."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from leagues.models import Fixture, Round, Season

LONGEST = timedelta(days=365)
MOST_OFFERED = 12


@dataclass(frozen=True)
class Term:
    """A season's days. All that the club played on them counts, in any league or in none."""

    season: Season | None  # None: the club has had none yet
    first_day: date
    last_day: date


def terms_of(club: Club, child: Player | None = None) -> list[Term]:
    """One at least. Those under way come first, then the latest. A cup counts in the term around it."""
    today = timezone.localdate(timezone=club.zone)
    has_begun = Exists(Round.objects.filter(season=OuterRef("pk")).exclude(status=Round.Status.PLANNED))
    seasons = Season.objects.filter(Q(starts_on__lte=today) | has_begun, league__club=club)
    if child:
        seasons = seasons.filter(entries__player=child)
    seasons = seasons.exclude(format=Season.Format.CUP).select_related("league")
    seasons = seasons.annotate(first_played=_day_played(""), last_played=_day_played("-"))
    latest = seasons.order_by(F("closed_at").desc(nulls_first=True), "-starts_on", "-pk")[:MOST_OFFERED]
    return [_term_of(season, today) for season in latest] or [Term(None, today - LONGEST, today)]


def chosen(terms: list[Term], season_id: str | None) -> Term:
    """The first, unless the address names another of them."""
    return next((term for term in terms if term.season and str(term.season.pk) == season_id), terms[0])


def _day_played(direction: str) -> Subquery:
    """The first day of a season's first round that has tables. With "-", the last day of its last."""
    rounds = Round.objects.filter(season=OuterRef(OuterRef("pk")))
    rounds = rounds.filter(Exists(Fixture.objects.filter(round=OuterRef("pk"))))
    tables = Fixture.objects.filter(round=Subquery(rounds.order_by(f"{direction}number").values("pk")[:1]))
    days = tables.annotate(day=Coalesce("result__played_on", "match__result__played_on"))
    return Subquery(days.filter(day__isnull=False).order_by(f"{direction}day").values("day")[:1])


def _term_of(season: Any, today: date) -> Term:
    # Rounds may be played early or late, so a season of rounds lasts at least for as long as they did.
    first_day = min(season.starts_on, season.first_played or date.max)
    has_an_end = season.closed_at or season.format == Season.Format.OPEN
    last_day = min(max(season.ends_on, season.last_played or date.min), today) if has_an_end else today
    return Term(season, min(max(first_day, last_day - LONGEST), last_day), last_day)
