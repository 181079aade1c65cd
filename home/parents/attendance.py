"""Who came on which day of a term, in two queries for any number of children."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Q
from django.utils import timezone

from clubs.models import Club
from home.parents.terms import Term
from leagues.models import Attendance, Round

CAME, EXCUSED, MISSED = "came", "excused", "missed"
# A day has several sittings, and the first of these that any of them gives is its mark.
_MARKS = (CAME, EXCUSED, MISSED)
_AWAY: dict[str, str] = {Attendance.Status.EXCUSED: EXCUSED, Attendance.Status.NO_SHOW: MISSED}


@dataclass(frozen=True)
class Presence:
    marks: dict[date, str]  # the earliest first, and only the days on which they were in a league

    @property
    def came(self) -> int:
        return sum(mark == CAME for mark in self.marks.values())

    @property
    def evenings(self) -> int:
        return len(self.marks)


def presence_of(club: Club, players: Collection[int], term: Term) -> dict[int, Presence]:
    """Whoever waited for a table, or left early, came."""
    day_of = _days_of_rounds(club, term)
    rows = Attendance.objects.filter(round__in=day_of, player__in=players)
    rows = rows.exclude(round__is_final=True, fixture=None).order_by()  # a final is only for its finalists
    marks: dict[int, dict[date, str]] = defaultdict(dict)
    for player, round_, status in rows.values_list("player", "round", "status"):
        day, mark = day_of[round_], _AWAY.get(status, CAME)
        marks[player][day] = min(mark, marks[player].get(day, mark), key=_MARKS.index)
    return {player: Presence(dict(sorted(marks[player].items()))) for player in players}


def _days_of_rounds(club: Club, term: Term) -> dict[int, date]:
    start = datetime.combine(term.first_day, time.min, club.zone)
    end = datetime.combine(term.last_day, time.max, club.zone)
    # An organiser may hold the season's evenings before their days.
    in_term = Q(starts_at__lte=end) | Q(season=term.season)
    rounds = Round.objects.filter(in_term, starts_at__gte=start, season__league__club=club)
    held = rounds.exclude(status=Round.Status.PLANNED).order_by().values_list("pk", "starts_at")
    return {pk: timezone.localdate(starts_at, club.zone) for pk, starts_at in held}
