"""Every write of a result. Each adds its change row in the same transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.bulk import Insert
from games.live import hub
from games.models import Match, Placing, Result, ResultChange, Seat
from games.models.matches import devices_of
from games.rules.table import Outcome

LOGGED = ("player", "place", "score", "won", "abandoned")  # of each placing


def noon_on(day: date, club: Club) -> datetime:
    return datetime.combine(day, time(12), club.zone)


def record_results(
    entries: Sequence[tuple[Result, Sequence[Placing]]], by: Player | None = None, reason: str = ""
) -> None:
    """Stores new results with their placings, in three queries. Fills in `size` and `played_on`."""
    for result, placings in entries:
        fill_in(result, len(placings))
    with transaction.atomic():
        results = Result.objects.bulk_create(result for result, _ in entries)
        for result, placings in entries:
            for placing in placings:
                placing.result = result
        Placing.objects.bulk_create(placing for _, placings in entries for placing in placings)
        ResultChange.objects.bulk_create(first_change(result, by, reason) for result in results)
        announce(*(result.club_id for result in results))


class ResultBatch:
    """The rows of `record_results` for a club's import, made ready before the write lock is taken.

    Each result needs a `source` of its own. The placings need no player yet.
    """

    def __init__(
        self, club: Club, entries: Sequence[tuple[Result, Sequence[Placing]]], by: Player | None
    ) -> None:
        for result, placings in entries:
            fill_in(result, len(placings))
        self._club = club
        self._sizes = {result.source: result.size for result, _ in entries}
        self._results = Insert(Result, (result for result, _ in entries))
        self._placings = Insert(Placing, (placing for _, placings in entries for placing in placings))
        self._changes = Insert(ResultChange, (first_change(result, by) for result, _ in entries))

    def record(self, player_ids: Iterable[int]) -> None:
        """Takes a player for each placing, in their order."""
        with transaction.atomic():
            self._results.run()
            ids = dict(self._club.results.exclude(source="").values_list("source", "pk"))
            of_placings = (ids[source] for source, size in self._sizes.items() for _ in range(size))
            self._placings.run(result=of_placings, player=player_ids)
            self._changes.run(result=(ids[source] for source in self._sizes))
            announce(self._club.pk)


def first_change(result: Result, by: Player | None, reason: str = "") -> ResultChange:
    kind = ResultChange.Kind.RECORDED
    return ResultChange(result=result, kind=kind, made_by=by, reason=reason, since=result.played_at)


def marks_of(match: Match, seats: Sequence[Seat]) -> tuple[bool, bool]:
    """Whether it is gentle, and whether a device is shared. Either keeps it out of the site's ratings."""
    return bool(match.options) or any(seat.helped for seat in seats), bool(devices_of(seats))


def record_match(match: Match, outcome: Outcome, length: int, ended_at: datetime) -> Result:
    seats = list(match.seats.select_related("player"))
    players = [seat.player for seat in seats]
    starter = match.setup_chance[0] if match.starter is None else match.starter
    gentle, shared_device = marks_of(match, seats)
    result = Result(
        match=match,
        club=match.club,
        game=match.game,
        variant=match.variant,
        length=length,
        played_at=ended_at,
        online=True,
        rated=match.rated,
        with_bots=any(player.is_bot for player in players),
        with_guests=match.with_guests,
        gentle=gentle,
        shared_device=shared_device,
        void=outcome.void,
    )
    placings = [
        Placing(
            player=player,
            seat=(seat - starter) % len(players),
            place=place.place,
            score=place.score,
            won=place.won,
            abandoned=place.abandoned,
        )
        for seat, (player, place) in enumerate(zip(players, outcome.places, strict=True))
    ]
    record_results([(result, placings)])
    return result


@contextmanager
def changing(
    result: Result,
    kind: ResultChange.Kind,
    by: Player | None,
    reason: str,
    was: dict[str, int] | None = None,
    became: dict[str, int] | None = None,
) -> Iterator[Result]:
    """Yields the result, locked, to have its fields and placings changed. Then saves it and logs that.

    `was` and `became` add facts to the log that the result itself does not hold.
    """
    with transaction.atomic():
        locked = Result.objects.select_for_update().get(pk=result.pk)
        before, was_played_at = summary(locked), locked.played_at
        yield locked
        locked.size = locked.placings.count()
        if locked.played_at != was_played_at:  # or a club's new time zone would move the day
            fill_in(locked, locked.size)
        locked.save()
        ResultChange.objects.create(
            result=locked,
            kind=kind,
            made_by=by,
            reason=reason,
            before=before | (was or {}),
            after=summary(locked) | (became or {}),
            since=min(was_played_at, locked.played_at),
        )
        announce(locked.club_id)


def replace_placings(locked: Result, placings: Iterable[Placing]) -> None:
    """For use inside `changing`."""
    locked.placings.all().delete()  # or two players could not change rows without a clash
    Placing.objects.bulk_create(placings)


@transaction.atomic
def move_placings(
    club: Club, source: Player, target: Player, by: Player, reason: str, most: int | None = None
) -> int:
    """Gives one player's places in the club to another: all, or the `most` oldest. Says how many."""
    theirs = club.results.filter(pk__in=source.placings.values("result"))
    results = {result.pk: result for result in theirs.select_for_update().order_by("pk")[:most]}
    before, after = defaultdict(list), defaultdict(list)
    for pk, *facts in Placing.objects.filter(result__in=results).values_list("result", *LOGGED):
        placing = dict(zip(LOGGED, facts, strict=True))
        before[pk].append(placing)
        after[pk].append(placing | {"player": target.pk} if placing["player"] == source.pk else placing)
    source.placings.filter(result__in=results).update(player=target)
    changes = (
        ResultChange(
            result_id=pk,
            kind=ResultChange.Kind.MERGED,
            made_by=by,
            reason=reason,
            before=_summary(result, before[pk]),
            after=_summary(result, after[pk]),
            since=result.played_at,
        )
        for pk, result in results.items()
    )
    Insert(ResultChange, changes).run()
    announce(club.pk)
    return len(results)


def reorder(
    stored: Sequence[Result],
    wanted: Sequence[Result],
    moved: Sequence[Result],
    by: Player | None,
    reason: str,
) -> None:
    """Takes one day's results, locked, in their old and new order. Each moved one gets a neighbour's time."""
    staying = [result for result in wanted if result not in moved]
    at, order = (staying or stored)[0].played_at, -1
    for position, result in enumerate(wanted, 1):
        if result in moved:
            order += 1
            was, became = {"position": stored.index(result) + 1}, {"position": position}
            with changing(result, ResultChange.Kind.REORDERED, by, reason, was, became) as locked:
                locked.played_at, locked.order = at, order
        else:
            # These keep their order among themselves, so no rating and no log needs to know of it.
            at, order = result.played_at, order + 1 if result.played_at == at else 0
            if order != result.order:
                Result.objects.filter(pk=result.pk).update(order=order)


def summary(result: Result) -> dict[str, Any]:
    """Players stand by their ids, so that a deleted person's name is not kept in the log."""
    return _summary(result, list(result.placings.values(*LOGGED)))


def _summary(result: Result, placings: Sequence[Any]) -> dict[str, Any]:
    return {
        "game": result.game,
        "variant": result.variant,
        "played_on": result.played_on.isoformat(),
        "void": result.void,
        "rated": result.rated,
        "placings": placings,
    }


def fill_in(result: Result, size: int) -> None:
    """The fields that follow from the others."""
    result.size = size
    result.played_on = timezone.localdate(result.played_at, result.club.zone if result.club else None)


def announce(*club_ids: int | None) -> None:
    hub.announce("results", *{f"club.{club_id}" for club_id in club_ids if club_id})
