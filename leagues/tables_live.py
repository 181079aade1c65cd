"""How the running online tables are getting on, for the organiser and the projector."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.live import presence, store
from games.live.store import LiveMatch
from games.models import Match, Seat
from games.rules import table as tables
from leagues.models import Fixture

STUCK_AFTER_MS = 60_000
LABELS = {
    "adjourned": _("Adjourned"),
    "deserted": _("Nobody there"),
    "stuck": _("Stuck"),
    "last-turn": _("Last turn"),
    "nearly-done": _("Nearly done"),
    "playing": _("Playing"),
}


@dataclass(frozen=True)
class Progress:
    state: str  # the first of `LABELS` that holds
    connected: frozenset[int]  # players' ids, here and below
    stood_in_for: frozenset[int]
    waits_for: frozenset[int]  # who holds a stuck table up
    scores: dict[int, int]
    target: int

    @property
    def label(self) -> str:
        return str(LABELS[self.state])

    @property
    def is_stuck(self) -> bool:
        """It needs the organiser."""
        return self.state in ("deserted", "stuck")

    @property
    def is_nearly_done(self) -> bool:
        return self.state in ("last-turn", "nearly-done")


def progress_of(fixtures: Iterable[Fixture]) -> dict[int, Progress]:
    """By the fixture's id, for those whose match is running. It takes two queries."""
    fixture_of = {fixture.match_id: fixture.pk for fixture in fixtures if fixture.match_id}
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(match__in=fixture_of, match__status=Match.Status.RUNNING):
        seats[seat.match_id].append(seat)
    matches = store.load(seats) if seats else {}
    return {fixture_of[pk]: _progress(match, seats[pk]) for pk, match in matches.items()}


def _progress(match: LiveMatch, seats: list[Seat]) -> Progress:
    table, scores = match.table, match.rules.scores(match.table.game)
    played_ms = match.played_ms
    players = [seat.player_id for seat in seats]
    connected = frozenset(seat.player_id for seat in seats if presence.is_connected(seat))
    waits_for = frozenset(
        players[seat]
        for seat, prompt in tables.prompts(match.rules, table).items()
        if table.holders[seat] == "person"
        and (players[seat] not in connected or played_ms - prompt.opens_at > STUCK_AFTER_MS)
    )
    target = getattr(table.game, "target", 0)
    holds = {
        "adjourned": table.stop == "adjourned",
        "deserted": table.stop == "deserted" or not connected,
        "stuck": bool(waits_for),
        "last-turn": table.ends_at is not None and played_ms >= table.ends_at,
        "nearly-done": 0 < target - 1 <= max(scores),
        "playing": True,
    }
    return Progress(
        state=next(state for state in LABELS if holds[state]),
        connected=connected,
        stood_in_for=frozenset(p for p, by in zip(players, table.holders, strict=True) if by == "stand-in"),
        waits_for=waits_for,
        scores=dict(zip(players, scores, strict=True)),
        target=target,
    )
