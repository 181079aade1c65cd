"""Finished matches in which a person played as a bot of some level would."""

import random

from django.utils import timezone

from games.bots.selfplay import play_out
from games.live.store import dump_minds, dump_table
from games.models import Match, Move, Placing, Result, Seat
from games.rules import GAMES


def played_like(level, player, rival, game="coco", variant="standard", seed=0):
    rules = GAMES[game]
    played = play_out(rules, variant, [level, "medium"], random.Random(seed))
    match = Match.objects.create(
        game=game,
        variant=variant,
        rules_version=rules.version,
        size=2,
        status=Match.Status.FINISHED,
        setup_chance=played.setup_chance,
        state=dump_table(rules, played.table),
        minds=dump_minds((None, None)),
        move_count=len(played.moves),
    )
    Seat.objects.bulk_create(Seat(match=match, number=n, player=p) for n, p in enumerate((player, rival)))
    Move.objects.bulk_create(
        Move(match=match, number=n, at=m.at, seat=m.seat, move=m.move, chance=m.chance, events=m.events)
        for n, m in enumerate(played.moves, 1)
    )
    now = timezone.now()
    result = Result.objects.create(
        match=match, game=game, variant=variant, size=2, played_at=now, played_on=now.date(), online=True
    )
    Placing.objects.bulk_create(
        Placing(result=result, player=who, place=place.place, score=place.score, won=place.won)
        for who, place in zip((player, rival), played.outcome.places, strict=True)
    )
    return match
