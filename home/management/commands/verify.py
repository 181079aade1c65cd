from typing import Any

from django.core.management.base import CommandError
from django.db import connection

from clubs.parent_links import faults_of_parent_links
from games.audit import faults_of, results_not_whole
from games.models import Match, Result
from home.backups import database
from home.management.base import UpkeepCommand, refuse_newer_database
from home.privacy.audit import faults_of_consents
from leagues.audit import faults_of_cups, faults_of_import_choices, faults_of_rooms, faults_of_sittings
from leagues.summaries import faults_of_summaries
from stats.derived import differences
from stats.training.records import faults_of_training

MOST_SHOWN = 50


class Command(UpkeepCommand):
    help = "Replays every match and works out all figures again. Fails on any difference from what is stored."

    def handle(self, *args: Any, **options: Any) -> None:
        refuse_newer_database()
        if database.needs_migrating():
            raise CommandError("The database is empty or not up to date. Run the command `prepare` first.")
        with database.snapshot():
            found = _damage() + results_not_whole()
            found += faults_of_rooms() + faults_of_sittings() + faults_of_cups() + faults_of_summaries()
            found += faults_of_import_choices() + faults_of_parent_links()
            found += faults_of_consents()
            found += faults_of_training()
            begun = Match.objects.exclude(status__in=[Match.Status.OPEN, Match.Status.CLOSED])
            for match in begun.order_by("pk").iterator():
                found += [f"Match {match.pk}: {fault}" for fault in faults_of(match)]
            matches, results = begun.count(), Result.objects.count()
        found += differences()
        for line in found[:MOST_SHOWN]:
            self.stdout.write(line)
        if found:
            raise CommandError(f"Differences found: {len(found)}. docs/hosting.md says what to do.")
        self.stdout.write(f"No differences. Matches replayed: {matches}. Results counted: {results}.")


def _damage() -> list[str]:
    """PostgreSQL enforces all of this by itself."""
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        pages = cursor.execute("PRAGMA integrity_check").fetchall()
        orphans = cursor.execute("PRAGMA foreign_key_check").fetchall()
    return [f"The database file: {fault}" for (fault,) in pages if fault != "ok"] + [
        f"Row {row} of {table} points to a missing row of {parent}" for table, row, parent, _ in orphans
    ]
