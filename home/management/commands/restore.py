from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from home.backups.restoring import restore
from home.management.base import UpkeepCommand


class Command(UpkeepCommand):
    help = "Makes this site the one in a backup. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="even if this site has data, which is backed up first"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        manifest = restore(file, replace, self.stdout.write)
        self.stdout.write(f"Restored the site as it was on {manifest.made_at:%Y-%m-%d at %H:%M} UTC.")
