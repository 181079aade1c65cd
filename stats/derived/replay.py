"""The thorough way: goes through a scope's results again, and writes the figures that come out otherwise."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Min

from clubs.models import Club
from games.models import Result, ResultChange
from games.rules import GAMES
from stats.derived.append import Outcome, append
from stats.derived.book import Book, Rows, Scope
from stats.derived.entries import public_club_ids, read_entries, results_in, scopes_of
from stats.derived.ledger import Lease, leased
from stats.derived.store import STEPS, TABLES, TALLIES, Stored, Write
from stats.models import Tally
from stats.periods import first_month_kept, is_kept

Progress = Callable[[int, int], None]  # units of work done, and in all

BEGINNING = datetime.min.replace(tzinfo=UTC)
# SQLite has one writer, and moves must not wait: a batch takes a few milliseconds, and a pause follows.
BATCH_ROWS = 1000
PAUSE_SECONDS = 0.01


def catch_up() -> None:
    """Brings the figures up to date, in this process."""
    while (outcome := append()) is Outcome.MORE:
        pass
    if outcome is not Outcome.DONE:
        with leased() as lease:
            Replay(lease).run(everything=lease.ledger.needs_rebuild)


def rebuild(progress: Progress | None = None) -> None:
    """Works out all figures from the results alone."""
    with leased() as lease:
        Replay(lease, progress).run(everything=True)


def differences() -> list[str]:
    """Where the stored figures are not what a rebuild would give. Pending changes are worked off first."""
    catch_up()
    found, first_month = [], first_month_kept()
    with leased() as lease:
        replay = Replay(lease)
        for scope in _all_scopes():
            where = f"{f'club {scope.club_id}' if scope.club_id else 'site'}, {scope.game}"
            for stored, wanted in replay.work_out(scope, BEGINNING):
                found += [
                    f"{stored.sheet.model.__name__} {key} ({where}): stored {has}, rebuilt {should}"
                    for key, has, should in stored.differences_from(wanted)
                    if stored.sheet is not TALLIES or is_kept(key[1], first_month)
                ]
    return sorted(found)


class Replay:
    def __init__(self, lease: Lease, progress: Progress | None = None) -> None:
        self._lease, self._progress = lease, progress
        self._public = public_club_ids()
        self._changes_taken: set[int] = set()
        self._done = self._total = 0

    def run(self, everything: bool) -> None:
        starts = self._take_changes()
        if everything:
            starts = dict.fromkeys(_all_scopes(), BEGINNING)
        self._lease.renew(needs_rebuild=True)
        sizes = {scope: results_in(scope, self._public).count() for scope in starts}
        self._total = 2 * sum(sizes.values())  # half for working out, half for writing
        for scope, since in starts.items():
            figures = self.work_out(scope, since)
            writes = [write for stored, wanted in figures for write in stored.writes_for(wanted)]
            self._write(writes, worth=sizes[scope])
        self._mark_changes_done()
        self._lease.renew(needs_rebuild=False, public_clubs=sorted(self._public))

    def work_out(self, scope: Scope, since: datetime) -> list[tuple[Stored, Rows]]:
        """What is stored, beside what should be. Ratings from before `since` are taken as they stand."""
        entries = read_entries(results_in(scope, self._public), on_site=not scope.club_id)
        # Results that came in meanwhile are appended afterwards, and must not count twice.
        new = ResultChange.objects.filter(pending=True, kind=ResultChange.Kind.RECORDED)
        if scope.club_id:
            new = new.filter(result__club_id=scope.club_id)
        late = {result for pk, result in new.values_list("pk", "result") if pk not in self._changes_taken}
        self._lease.keep()
        steps, book = Stored(STEPS, scope), Book()
        for entry in entries:
            if entry.result_id not in late:
                book.enter(entry, steps.rows if entry.played_at < since else None)
                self._advance(1)
        return [
            (Stored(TALLIES, scope), book.tallies),
            (Stored(TABLES, scope), book.tables),
            (steps, book.steps),
        ]

    def _take_changes(self) -> dict[Scope, datetime]:
        """For each scope that has changed, the earliest time of play that is touched."""
        starts: dict[Scope, datetime] = {}
        pending = ResultChange.objects.filter(pending=True)
        columns = ("pk", "since", "before", "result__club", "result__online", "result__game")
        for pk, since, before, club_id, online, game in pending.values_list(*columns).iterator():
            self._changes_taken.add(pk)
            for touched in {game, (before or {}).get("game", game)}:
                for scope in scopes_of(club_id, online, touched, self._public):
                    starts[scope] = min(since, starts.get(scope, since))
        for game, since in _first_matches_of(self._public ^ set(self._lease.ledger.public_clubs)).items():
            site = Scope(None, game)
            starts[site] = min(since, starts.get(site, since))
        return starts

    def _write(self, writes: list[Write], worth: int) -> None:
        batches = [batch for write in writes for batch in write.in_batches(BATCH_ROWS)]
        goal = self._done + worth
        for batch in batches:
            self._commit(batch)
            self._advance(worth // len(batches))
        self._advance(goal - self._done)

    def _mark_changes_done(self) -> None:
        sql = f"UPDATE {ResultChange._meta.db_table} SET pending = %s WHERE id = %s"
        for batch in Write(sql, [(False, pk) for pk in sorted(self._changes_taken)]).in_batches(BATCH_ROWS):
            self._commit(batch)

    def _commit(self, batch: Write) -> None:
        with transaction.atomic():
            self._lease.renew()
            batch.run()
        time.sleep(PAUSE_SECONDS * len(batch.rows) / BATCH_ROWS)

    def _advance(self, units: int) -> None:
        self._done += units
        self._lease.keep()
        if self._progress:
            self._progress(self._done, self._total)


def _first_matches_of(turned_clubs: set[int]) -> dict[str, datetime]:
    """For each game, from when the site's figures change, now that these are public, private or deleted."""
    if Club.objects.filter(pk__in=turned_clubs).count() < len(turned_clubs):
        return dict.fromkeys(GAMES, BEGINNING)
    online = Result.objects.filter(club__in=turned_clubs, online=True)
    return dict(online.values_list("game").annotate(Min("played_at")))


def _all_scopes() -> list[Scope]:
    """With those whose last result has gone, so that their figures go too."""
    played = Result.objects.exclude(club=None).values_list("club", "game").distinct()
    tallied = Tally.objects.exclude(club=None).values_list("club", "game").distinct()
    return [*(Scope(None, game) for game in GAMES), *map(Scope._make, sorted({*played, *tallied}))]
