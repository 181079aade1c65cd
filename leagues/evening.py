"""Where an evening stands, and what its organiser does next. Any other round is an evening of one sitting."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.utils import timezone

from accounts.models import Player
from clubs.access import clubs_of, is_organiser
from leagues.models import Round, Season
from leagues.night import Night

LAST_MINUTES = 2


@dataclass
class Evening:
    sittings: list[Round]

    @property
    def ahead(self) -> list[Round]:
        return [each for each in self.sittings if each.status != Round.Status.CLOSED]

    @property
    def current(self) -> Round:
        """The sitting that is under way or comes next. Once the evening is over, the last that was played."""
        if self.ahead:
            return self.ahead[0]
        return next((each for each in reversed(self.sittings) if each.fixtures.exists()), self.sittings[0])

    @property
    def following(self) -> Round | None:
        return self.ahead[1] if len(self.ahead) > 1 else None

    def next_step(self, shown: Round, night: Night) -> str:
        """leagues/evening/next_step.html has a button for each."""
        if not self.ahead:
            return "podium"
        if shown != self.current:
            return "back"
        if night.is_all_done or (shown.status == Round.Status.BEGUN and not night.tables):
            return "start-next" if self.following else "end"
        minutes = minutes_left(shown)
        if shown.status == Round.Status.PLANNED or (minutes is None and shown.season.has_stations):
            return "start"
        if minutes is None:  # a round has no clock until its organiser sets one
            return "warn" if night.is_playing_online and not shown.deadline else "results"
        if minutes > LAST_MINUTES:
            return "warn"
        if minutes:
            return "time"
        return "stop" if night.is_playing_online else "results"


def evening_of(season: Season, number: int) -> Evening:
    return Evening(list(season.rounds.filter(evening=number)))


def minutes_left(sitting: Round) -> int | None:
    if sitting.status != Round.Status.BEGUN or sitting.ends_at is None:
        return None
    return max(0, ceil((sitting.ends_at - timezone.now()) / timedelta(minutes=1)))


def rounds_to_run(organiser: Player) -> list[Round]:
    """In each season that they run, today's round, or else the first that is not closed."""
    clubs = [club for club in clubs_of(organiser) if is_organiser(club.pk, organiser)]
    if not clubs:
        return []
    ahead = Round.objects.filter(season__league__club__in=clubs, season__closed_at=None)
    ahead = ahead.exclude(status=Round.Status.CLOSED).select_related("season__league__club")
    chosen: dict[int, Round] = {}
    for each in sorted(ahead, key=lambda each: (not _is_today(each), each.number)):
        chosen.setdefault(each.season_id, each)
    return sorted(chosen.values(), key=lambda each: (not _is_today(each), each.starts_at))


def _is_today(round_: Round) -> bool:
    return timezone.localdate(round_.starts_at, round_.season.club.zone) == round_.season.today
