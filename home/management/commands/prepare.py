import hashlib
import os
import shutil
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command

from accounts import shell
from accounts.models import User
from home.backups import database
from home.backups.saving import back_up_before_upgrade
from home.management.base import UpkeepCommand, refuse_newer_database
from leagues.files import uploads


class Command(UpkeepCommand):
    help = "Brings the database and the static files up to date. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        _try_redis()
        refuse_newer_database()
        if database.needs_migrating():
            if database.has_data():
                self.stdout.write(f"Backed up to {back_up_before_upgrade()}. Now upgrading the database.")
            call_command("migrate", verbosity=0)
        _collect_static_files()
        _clear_leftovers()
        if options["verbosity"] and not User.objects.filter(is_superuser=True, is_active=True).exists():
            self.stdout.write(f"This site has no owner yet. To make one, run: {_making_an_owner()}")


def _try_redis() -> None:
    """Not through the cache, which goes on without Redis."""
    if not settings.REDIS_URL:
        return
    import redis  # an optional package

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as server:
            server.ping()
    except redis.RedisError as error:
        raise CommandError(f"Redis does not answer ({error}). Start it, or correct REDIS_URL.") from error


def _clear_leftovers() -> None:
    call_command("clearsessions")
    uploads.clear_abandoned()
    for folder in settings.DATA_DIR.glob(".download-*"):  # a whole backup, if the server was killed
        shutil.rmtree(folder, ignore_errors=True)


def _making_an_owner() -> str:
    """With the settings that choose the data, since it will be typed in another terminal."""
    folder = f"{shell.setting('MONKEY_DATA_DIR', str(settings.DATA_DIR))} " * (
        "MONKEY_DATA_DIR" in os.environ
    )
    note = " (with the same DATABASE_URL)" * ("DATABASE_URL" in os.environ)
    return f"{folder}{settings.COMMAND} createsuperuser{note}"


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
