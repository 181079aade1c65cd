"""The quick way, for the usual case: a few new results that come after all others of their players."""

from collections import defaultdict
from enum import Enum, auto

from django.db import transaction

from clubs.models import Club
from games.models import Result, ResultChange
from stats.derived.book import Book, Entry, Scope
from stats.derived.entries import public_club_ids, read_entries, scopes_of
from stats.derived.ledger import is_held, locked_ledger
from stats.derived.store import STEPS, TABLES, TALLIES, Stored
from stats.models import Ledger, RatingStep
from stats.periods import first_month_kept, periods_of

BATCH = 10  # results in one transaction
MOST = 300  # more than this is work for a process of its own


class Outcome(Enum):
    DONE = auto()
    MORE = auto()
    BUSY = auto()
    NEEDS_REPLAY = auto()


def append() -> Outcome:
    """Enters one batch. With nothing to do, it only reads."""
    ledger = Ledger.objects.first() or Ledger()
    if is_held(ledger):
        return Outcome.BUSY
    if not (ledger.needs_rebuild or is_behind() or set(ledger.public_clubs) != public_club_ids()):
        return Outcome.DONE
    with transaction.atomic():
        return _append(locked_ledger())


def is_behind() -> bool:
    return ResultChange.objects.filter(pending=True).exists()


def _append(ledger: Ledger) -> Outcome:
    if is_held(ledger):
        return Outcome.BUSY
    public = public_club_ids()
    pending = ResultChange.objects.filter(pending=True).order_by("since", "result__order", "result")
    if ledger.needs_rebuild or pending.order_by()[: MOST + 1].count() > MOST:
        return Outcome.NEEDS_REPLAY
    changes = list(
        pending.values_list("pk", "kind", "result", "result__club", "result__online", "result__game")
    )
    only_new = all(change[1] == ResultChange.Kind.RECORDED for change in changes)
    if not only_new or _moves_counted_results(public ^ set(ledger.public_clubs)):
        return Outcome.NEEDS_REPLAY

    batch, new_results = changes[:BATCH], defaultdict(list)
    for _, _, result_id, club_id, online, game in batch:
        for scope in scopes_of(club_id, online, game, public):
            new_results[scope].append(result_id)
    work = [
        (scope, read_entries(Result.objects.filter(pk__in=ids, void=False), on_site=not scope.club_id))
        for scope, ids in new_results.items()
    ]
    if not all(_come_last(scope, entries) for scope, entries in work):
        return Outcome.NEEDS_REPLAY
    for scope, entries in work:
        _enter(scope, entries)
    ResultChange.objects.filter(pk__in=[change[0] for change in batch]).update(pending=False)
    Ledger.objects.update(public_clubs=sorted(public))
    return Outcome.MORE if len(changes) > BATCH else Outcome.DONE


def _moves_counted_results(turned_clubs: set[int]) -> bool:
    """Whether the site's figures change, now that these clubs are public, private or deleted."""
    if not turned_clubs:
        return False
    deleted = Club.objects.filter(pk__in=turned_clubs).count() < len(turned_clubs)
    counted = Result.objects.filter(club__in=turned_clubs, online=True, changes__pending=False)
    return deleted or counted.exists()


def _come_last(scope: Scope, entries: list[Entry]) -> bool:
    """Only ratings depend on the order, and only on that of each player's own results."""
    first_new: dict[int, Entry] = {}
    for entry in reversed(entries):
        if entry.rated:
            first_new.update(dict.fromkeys(entry.players, entry))
    if not first_new:
        return True
    steps = RatingStep.objects.filter(
        club=scope.club_id,
        player__in=first_new,
        result__game=scope.game,
        result__played_at__gte=entries[0].played_at,
    ).values_list("player", "result__played_at", "result__order", "result")
    firsts = {player: (entry.played_at, entry.order, entry.result_id) for player, entry in first_new.items()}
    return all(step[1:] < firsts[step[0]] for step in steps)


def _enter(scope: Scope, entries: list[Entry]) -> None:
    variants = {entry.variant for entry in entries}
    tallies = Stored(
        TALLIES,
        scope,
        variant__in={"", *variants},
        period__in={
            period for entry in entries for period in periods_of(entry.played_on, first_month_kept())
        },
        player__in={player for entry in entries for player in entry.players},
    )
    seats = {placing[1] for entry in entries for placing in entry.placings}
    tables = Stored(
        TABLES, scope, variant__in=variants, value__in=seats | {entry.length for entry in entries}
    )
    steps = Stored(STEPS, scope, result__in=[entry.result_id for entry in entries])
    book = Book(tallies.copy_of_rows(), tables.copy_of_rows())
    for entry in entries:
        book.enter(entry)
    for stored, wanted in ((tallies, book.tallies), (tables, book.tables), (steps, book.steps)):
        for write in stored.writes_for(wanted):
            write.run()
