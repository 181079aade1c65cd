"""What a match that has just ended brought to the players at one device."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from accounts.models import Player
from games.catalogue import CATALOGUE
from games.faces import faces_of
from games.ladder import Rung, newly_beaten
from games.models import Match, Placing, Result, Seat
from stats.badges import Badge, badges_of
from stats.coach import reports
from stats.players import Record, record_of
from stats.training.trainers import has_slips


class Finisher(NamedTuple):
    seat: Seat
    placing: Placing
    face: str  # as it was at the table


class Gains(NamedTuple):
    finisher: Finisher
    rung: Rung | None
    badges: list[Badge]


class Coaching(NamedTuple):
    finisher: Finisher
    line: str
    has_slips: bool


def finishers_at(match: Match, own: Sequence[Seat]) -> list[Finisher]:
    """Those of `own` whom the result counts, the best first."""
    seats = list(match.seats.select_related("player"))
    faces = faces_of([seat.player for seat in seats])
    by_player = {seat.player_id: seat for seat in own}
    placings = match.result.placings.filter(result__void=False, player__in=by_player).select_related("player")
    return [
        Finisher(seat := by_player[placing.player_id], placing, faces[seat.number]) for placing in placings
    ]


def gains_of(finisher: Finisher) -> Gains:
    player, result = finisher.placing.player, finisher.placing.result
    rung = newly_beaten(player, result) if finisher.placing.won and result.with_bots else None
    return Gains(finisher, rung, new_badges(player, result))


def new_badges(player: Player, result: Result) -> list[Badge]:
    """Those that this very result earned, whatever they have played since."""
    outings = record_of(player, player, bots=True).outings
    before = next((n for n, outing in enumerate(outings) if outing.result_id == result.pk), len(outings))
    had = {badge.name for badge in badges_of(Record(outings[:before])) if badge.earned}
    badges = badges_of(Record(outings[: before + 1]))
    return [badge for badge in badges if badge.earned and badge.name not in had]


def coaching_for(finishers: Sequence[Finisher]) -> Coaching | None:
    """Of several at a device, the coach speaks to the last, who needs a kind word most."""
    if not finishers or not (coach := CATALOGUE[finishers[-1].seat.match.game].coach):
        return None
    seat = finishers[-1].seat
    (findings,) = reports.findings_for([seat])
    kind_line = getattr(import_module(coach.page), "kind_line", None)
    line = kind_line(findings) if kind_line and findings else ""
    return Coaching(finishers[-1], line, has_slips(seat.match.game, findings)) if line else None
