"""Checks what is stored of a match against what its moves give when they are played again."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

from django.db.models import Count, F

from games.live import store
from games.models import Match, Result
from games.replay import first_table
from games.results import marks_of, summary
from games.rules import table as tables
from games.rules.chance import StoredChance
from games.rules.table import Outcome

PLACE_FIELDS = ("place", "score", "won", "abandoned")


def faults_of(match: Match) -> list[str]:
    """Of a match that has begun."""
    try:
        return list(_faults(match))
    except Exception as error:  # damaged data can break the rules in any way
        cause = repr(error).partition("\n")[0]
        return [f"it cannot be replayed ({cause})"]


def results_not_whole() -> list[str]:
    uneven = Result.objects.annotate(placed=Count("placings")).exclude(placed=F("size"))
    return [f"Result {result.pk}: {result.placed} places for {result.size} players" for result in uneven]


def _faults(match: Match) -> Iterator[str]:
    moves = list(match.moves.all())
    if [move.number for move in moves] != list(range(1, match.move_count + 1)):
        yield f"its {len(moves)} stored moves are not the moves 1 to {match.move_count}"
        return
    rules, table = match.rules, first_table(match)
    for move in moves:
        chance = StoredChance(move.chance)
        step = tables.apply(rules, table, move.seat, move.move, chance, move.at)
        if chance.draws != move.chance or json.loads(json.dumps(step.events)) != move.events:
            yield f"move {move.number} comes out otherwise"
            return
        table = step.state
    if store.dump_table(rules, table) != store.dump_table(rules, store.load([match.pk])[match.pk].table):
        yield "its stored state is not where its moves lead"
    if (tables.deadline(rules, table) is None) != (match.due_at is None):
        yield "its clock does not fit its state"

    outcome, result = tables.outcome(rules, table), Result.objects.filter(match=match).first()
    if (match.status == Match.Status.FINISHED) != bool(outcome):
        yield f"it is marked as {match.status}, which its moves do not bear out"
    if outcome and not result:
        yield "it is over, and has no result"
    elif result and not (outcome and _records(result, match, outcome)):
        yield "its result is not what its moves give"
    if result and (result.gentle, result.shared_device) != marks_of(match, list(match.seats.all())):
        yield "its result does not say rightly whether it was gentle or on a shared device"


def _records(result: Result, match: Match, outcome: Outcome) -> bool:
    """Where an organiser has changed the result since, the log has it as it first was."""
    first_change = result.changes.filter(before__isnull=False).order_by("pk").first()
    recorded: Any = first_change.before if first_change else summary(result)
    places = [tuple(placing[field] for field in PLACE_FIELDS) for placing in recorded["placings"]]
    played = [astuple(place) for place in outcome.places]
    if recorded["void"] != outcome.void:
        return False
    if first_change:  # a merge may have put other players in the seats
        return sorted(places) == sorted(played)
    placed = [placing["player"] for placing in recorded["placings"]]
    seated = match.seats.values_list("player", flat=True)
    return dict(zip(placed, places, strict=True)) == dict(zip(seated, played, strict=True))
