import zipfile
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from home.backups.archive import MANIFEST
from home.backups.saving import back_up
from home.management.base import UpkeepCommand


class Command(UpkeepCommand):
    help = "Writes the whole site, with its secret key, into one file. The site can stay up meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup there is replaced")

    def handle(self, *args: Any, file: Path, verbosity: int, **options: Any) -> None:
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}. Make it, or choose another.")
        if file.exists() and not _may_be_replaced(file):
            raise CommandError(f"{file} is there already, and is no backup. Choose another name.")
        back_up(file)
        if verbosity:
            self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 1e6:.2f} MB). Keep it private.")


def _may_be_replaced(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with zipfile.ZipFile(file) as earlier:
            return MANIFEST in earlier.namelist()
    except zipfile.BadZipFile:
        return file.stat().st_size == 0
