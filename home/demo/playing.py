"""Matches that bots play in the names of sample people, stored as the live engine would store them."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.models import Player
from clubs.models import Club
from games.bots.selfplay import PlayedMatch, play_out
from games.live import store
from games.models import Match, Move, Placing, Result, Seat
from games.results import noon_on, record_match, record_results
from games.rules import GAMES
from games.rules import table as tables
from games.rules.chance import StoredChance


class Entrant(NamedTuple):
    player: Player
    level: str  # of the bot that chooses the moves


class Sitting(NamedTuple):
    """A table about to play. Its first seat starts."""

    game: str
    variant: str
    entrants: Sequence[Entrant]
    club: Club | None
    starts_at: datetime


def play_online(sitting: Sitting, luck: random.Random, **options: bool) -> Result:
    """The options are fields of `Match`."""
    played, rules = _play(sitting, luck), GAMES[sitting.game]
    players = [entrant.player for entrant in sitting.entrants]
    match = Match(
        game=sitting.game,
        variant=sitting.variant,
        rules_version=rules.version,
        size=len(players),
        club=sitting.club,
        host=None if options.get("is_fixture") else players[0],
        status=Match.Status.FINISHED,
        created_at=sitting.starts_at,
        started_at=sitting.starts_at,
        epoch=round(sitting.starts_at.timestamp() * 1000),
        starter=0,
        setup_chance=played.setup_chance,
        **options,
    )

    # The rules treat a person's seat and a bot's differently, so the moves are applied again, to people.
    seats = [Seat(match=match, number=number, player=player) for number, player in enumerate(players)]
    table = match.set_up(seats, StoredChance(match.setup_chance))
    moves = []
    for number, move in enumerate(played.moves, 1):
        made_by = Move.By.CLOCK if move.seat is None else table.holders[move.seat]
        step = tables.apply(rules, table, move.seat, move.move, StoredChance(move.chance), move.at)
        table = step.state
        moves.append(
            Move(
                match=match,
                number=number,
                seat=move.seat,
                made_by=made_by,
                at=move.at,
                move=move.move,
                chance=move.chance,
                events=list(step.events),
            )
        )

    match.state, match.minds = store.dump_table(rules, table), store.dump_minds((None,) * len(players))
    match.move_count, match.last_move_at = len(moves), moves[-1].at
    match.save()
    for seat in seats:
        seat.seen = match.move_count
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(moves)
    outcome = tables.outcome(rules, table)
    assert outcome is not None
    ended_at = sitting.starts_at + timedelta(milliseconds=match.last_move_at)
    return record_match(match, outcome, rules.length(table.game), ended_at)


def play_in_person(sitting: Sitting, luck: random.Random) -> Result:
    """As at a real table, only the places are kept."""
    assert sitting.club is not None
    places = _play(sitting, luck).outcome.places
    result = Result(
        club=sitting.club,
        game=sitting.game,
        variant=sitting.variant,
        played_at=noon_on(sitting.starts_at.date(), sitting.club),
        online=False,
    )
    placings = [
        Placing(player=entrant.player, seat=seat, place=place.place, score=place.score, won=place.won)
        for seat, (entrant, place) in enumerate(zip(sitting.entrants, places, strict=True))
    ]
    record_results([(result, placings)])
    return result


def _play(sitting: Sitting, luck: random.Random) -> PlayedMatch:
    levels = [entrant.level for entrant in sitting.entrants]
    return play_out(GAMES[sitting.game], sitting.variant, levels, luck, starter=0)
