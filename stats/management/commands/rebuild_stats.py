import gc
import os
import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from stats.derived import catch_up, rebuild
from stats.derived.ledger import LeaseLost


class Command(BaseCommand):
    help = "Works out all ratings and leaderboards again from the results. The site can stay up meanwhile."
    requires_system_checks: list[str] = []  # they would import every page, which doubles the time to start

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--pending", action="store_true", help="only work off what has changed")
        parser.add_argument("--nice", action="store_true", help="give way to other processes")

    def handle(self, *args: Any, pending: bool, nice: bool, verbosity: int, **options: Any) -> None:
        if nice and hasattr(os, "nice"):
            os.nice(10)
        began, self._shown = time.monotonic(), 0
        gc.disable()  # it would search a million rows again and again, and they hold no cycles
        try:
            if pending:
                catch_up()
            else:
                rebuild(self._show if verbosity else None)
        except LeaseLost:
            raise CommandError("Another process has taken the work over, and will finish it.") from None
        finally:
            gc.enable()
        if verbosity:
            self.stdout.write(f"The statistics are up to date ({time.monotonic() - began:.1f} s).")

    def _show(self, done: int, total: int) -> None:
        if total and (reached := min(100, 10 * (10 * done // total))) > self._shown:
            self._shown = reached
            self.stdout.write(f"{reached:3}%")
            self.stdout.flush()
