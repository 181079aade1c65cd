"""A child's evenings to come, and a parent's word on whether the child will be there."""

from dataclasses import dataclass
from datetime import datetime, time

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club
from leagues.actions import seating
from leagues.actions.locking import changing_season
from leagues.models import Attendance, Round
from leagues.whereabouts import sittings_tonight

MOST_SHOWN = 6
MOST_SITTINGS = 60  # enough for that many evenings


@dataclass(frozen=True)
class Coming:
    round: Round  # the evening's first sitting that is not over
    has_begun: bool
    is_expected: bool

    @property
    def code(self) -> str:
        """A button names the day too, so that a word about one day cannot land on another."""
        return f"{self.round.season_id}-{self.round.evening}-{timezone.localdate(self.round.starts_at)}"


def evenings_to_come(club: Club, child: Player) -> list[Coming]:
    """The soonest first. One whose day has passed is left out, unless it is being played."""
    now = timezone.now()
    midnight = datetime.combine(timezone.localdate(now, club.zone), time.min, club.zone)
    seasons = child.entries.filter(season__league__club=club, season__closed_at=None, withdrawn=False)
    tonight = sittings_tonight().filter(season__in=seasons.values("season"))
    is_ahead = Q(starts_at__gte=midnight) | Q(deadline__gte=now) | Q(pk__in=tonight)
    rounds = Round.objects.filter(is_ahead, season__in=seasons.values("season"))
    same_evening = Round.objects.filter(season=OuterRef("round__season"), evening=OuterRef("round__evening"))
    seats = (
        Attendance.objects.filter(player=child, round__in=rounds.exclude(status=Round.Status.CLOSED))
        .exclude(round__is_final=True, fixture=None)
        .annotate(has_begun=Exists(same_evening.exclude(status=Round.Status.PLANNED)))
        .select_related("round__season__league")
        .order_by("round__starts_at", "round__number", "round_id")
    )
    evenings: dict[tuple[int, int], Coming] = {}
    for seat in seats[:MOST_SITTINGS]:
        coming = Coming(seat.round, seat.has_begun, seat.is_expected)
        evenings.setdefault((seat.round.season_id, seat.round.evening), coming)
    return list(evenings.values())[:MOST_SHOWN]


def answer_for(club: Club, child: Player, code: str, can_come: bool) -> None:
    """The same word that a player gives for themselves, so the organiser and the planner already heed it."""
    evening = next((each for each in evenings_to_come(club, child) if each.code == code), None)
    if evening is None:
        raise Refused(_("That evening is over or has moved, so nothing was changed."))
    season = evening.round.season
    with changing_season(season):
        if season.rounds.filter(evening=evening.round.evening).exclude(status=Round.Status.PLANNED).exists():
            raise Refused(_("That evening has begun, so nothing was changed. Please tell the organiser."))
        seating.answer(evening.round, child, can_come)
