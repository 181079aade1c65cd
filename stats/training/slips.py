"""A player's own slips: taken from the coach's findings, and brought back until they are mended."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import Count

from accounts.models import Player
from games.models import Seat
from stats.coach import reports
from stats.models import Slip
from stats.training.trainers import GAMES, trainer_of

MOST_OF_A_MATCH = 3
MOST_IN_A_GO = 5
RECENT_MATCHES = 5  # older ones give their slips only when asked for by name
RETURNS_AFTER = timedelta(days=3)


def found_at(seats: Sequence[Seat], today: date) -> list[Slip]:
    """Not yet saved."""
    return [
        Slip(player_id=seat.player_id, game=seat.match.game, seat=seat, number=n, task=task, due_on=today)
        for seat, findings in zip(seats, reports.findings_for(seats), strict=True)
        if seat.match.game in GAMES
        for n, task in enumerate(trainer_of(seat.match.game).slips(findings)[:MOST_OF_A_MATCH])
    ]


def waiting(player: Player, today: date) -> Counter[str]:
    """How many the next go would ask, by game. It only reads."""
    due = player.slips.filter(due_on__lte=today).values_list("game").annotate(Count("pk"))
    counts = Counter(dict(due)) + Counter(slip.game for slip in _fresh(player, today))
    return Counter({game: min(count, MOST_IN_A_GO) for game, count in counts.items()})


def due(player: Player, game: str, today: date) -> list[int]:
    """Those that come back first, then the newest match's."""
    Slip.objects.bulk_create(_fresh(player, today), ignore_conflicts=True)
    slips = player.slips.filter(game=game, due_on__lte=today).order_by("-tries", "-seat", "number", "pk")
    return list(slips.values_list("pk", flat=True)[:MOST_IN_A_GO])


def of_seat(seat: Seat, today: date) -> list[int]:
    """Those that are due; or else all of them, as practice."""
    Slip.objects.bulk_create(found_at([seat], today), ignore_conflicts=True)
    slips = list(seat.slips.filter(player=seat.player_id).order_by("number"))
    return [slip.pk for slip in slips if slip.due_on and slip.due_on <= today] or [slip.pk for slip in slips]


def note_try(pk: int, right: bool, today: date) -> None:
    """Only a slip that is due counts: its answer has been shown since otherwise."""
    if slip := Slip.objects.select_for_update().filter(pk=pk, due_on__lte=today).first():
        slip.tries += 1
        slip.due_on, slip.mended_on = (None, today) if right else (today + RETURNS_AFTER, None)
        slip.save()


def _fresh(player: Player, today: date) -> list[Slip]:
    seats = list(reports.finished_seats(player).order_by("-pk")[:RECENT_MATCHES])
    noted = set(Slip.objects.filter(seat__in=seats).values_list("seat", flat=True))
    return found_at([seat for seat in seats if seat.pk not in noted], today)
