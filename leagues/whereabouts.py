"""During an evening: who is due at a station's tablet, and where a child plays now and next."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from clubs.models import Tablet
from leagues.models import Attendance, Fixture, Round
from leagues.models.rounds import DOORS_OPEN
from leagues.night import fixtures_of

LEFT_OPEN_AFTER = timedelta(hours=6)  # an evening that nobody ended must not hold the tablets all week


@dataclass(frozen=True)
class Due:
    club_id: int
    fixture: Fixture | None  # the next one that is still to be played
    under_way: Round | None  # the evening's sitting that has begun

    @property
    def is_now(self) -> bool:
        """Otherwise its players may still be at the tables of the sitting before, or its time is up."""
        if self.fixture is None or self.under_way not in (None, self.fixture.round):
            return False
        return bool(self.fixture.match_id) or not self.fixture.round.is_time_up


def sittings_tonight() -> QuerySet[Round]:
    """The open ones of the evenings that start soon or were played lately, whatever their date."""
    now = timezone.now()
    lately = now - LEFT_OPEN_AFTER
    is_on = Q(ends_at__gt=lately) | Q(ends_at=None, starts_at__range=(lately, now + DOORS_OPEN))
    same_evening = Round.objects.filter(is_on, season=OuterRef("season"), evening=OuterRef("evening"))
    rounds = Round.objects.filter(Exists(same_evening), season__closed_at=None)
    return rounds.exclude(status=Round.Status.CLOSED)


def due_at(tablet: Tablet) -> Due | None:
    """None if it is no station, or has no more to do tonight."""
    tonight = sittings_tonight().filter(season__league__club=tablet.club_id)
    fixture = _first_to_play(Fixture.objects.filter(station__tablet=tablet, online=True, round__in=tonight))
    return Due(tablet.club_id, fixture, _under_way(fixture.round)) if fixture else None


def due_of(player: Player) -> Due | None:
    """None unless they are at an evening with stations."""
    attendances = fixtures_of(player).filter(round__in=sittings_tonight())
    here = [each for each in attendances if each.round.season.has_stations and each.is_expected]
    if not here:
        return None
    fixture = _first_to_play(Fixture.objects.filter(seats__in=here))
    sitting = (fixture or here[0]).round
    return Due(sitting.season.league.club_id, fixture, _under_way(sitting))


def _first_to_play(fixtures: QuerySet[Fixture]) -> Fixture | None:
    ahead = fixtures.filter(result=None, match__result=None, called_off=False)
    seats = Prefetch("seats", Attendance.objects.select_related("player"))
    ahead = ahead.select_related("round__season__league__club", "station", "match").prefetch_related(seats)
    # "begun" sorts before "planned".
    return ahead.order_by("round__status", "round__starts_at", "round__number").first()


def _under_way(sitting: Round) -> Round | None:
    if sitting.status == Round.Status.BEGUN:
        return sitting
    return sitting.season.rounds.filter(evening=sitting.evening, status=Round.Status.BEGUN).last()
