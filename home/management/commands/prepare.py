import hashlib
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Brings the database and the static files up to date. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        _collect_static_files()


def _collect_static_files() -> None:
    """Only when they have changed, since compressing them takes seconds."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            with storage.open(name) as file:
                digest.update(name.encode() + file.read())
    stamp = settings.STATIC_ROOT / "collected"
    if not (stamp.exists() and stamp.read_text() == digest.hexdigest()):
        unused = ["django_htmx/ext/*", "htmax-*", "htmx-4*"]
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
        stamp.write_text(digest.hexdigest())
