import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import network, shell
from accounts.commands import CommandFailed, run_command
from home.backups import daily, restore_folder, saving
from home.owner import site_owner_required


@require_http_methods(["GET", "HEAD", "POST"])
@site_owner_required
def backup(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        try:
            return _download_kept(request.POST["kept"]) if "kept" in request.POST else _download()
        except (CommandFailed, OSError) as error:
            messages.error(request, _("The backup could not be made. %(cause)s") % {"cause": error})
    context = {
        "restore_folder": network.listener and network.listener.move and restore_folder.path(),
        "command": _restore_command(),
        "kept": daily.kept(),
        "folder": saving.folder_path(),
    }
    return render(request, "home/backup.html", context)


def _restore_command() -> str:
    """It is typed in another terminal, perhaps by another user, so it must itself say which data it means."""
    folder = shell.setting("MONKEY_DATA_DIR", str(settings.DATA_DIR))
    # That address may hold a password. This way the shell stops, where SQLite would have been filled instead.
    database = [shell.required_setting("DATABASE_URL", "set it as for the site")]
    if not os.environ.get("DATABASE_URL"):
        database = []
    return " ".join([folder, *database, settings.COMMAND, "restore FILE --replace"])


def _download_kept(name: str) -> StreamingHttpResponse:
    """This needs no room on the disk."""
    for each in daily.kept():
        if each.path.name == name:
            return _file_response(each.path, nullcontext())
    raise CommandFailed(_("That day’s backup is no longer kept."))


def _download() -> StreamingHttpResponse:
    # It also deletes itself when it is dropped, as after a download that is broken off.
    folder = tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".download-")
    path = Path(folder.name) / f"monkey-league-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    try:
        run_command("backup", str(path))
    except CommandFailed:
        folder.cleanup()
        raise
    return _file_response(path, folder)


def _file_response(path: Path, while_sending: AbstractContextManager[object]) -> StreamingHttpResponse:
    async def pieces() -> AsyncIterator[bytes]:
        """Under ASGI, a FileResponse would read the whole file into memory first."""
        with while_sending, path.open("rb") as file:
            while piece := await sync_to_async(file.read)(256 * 1024):
                yield piece

    headers = {
        "Content-Disposition": f'attachment; filename="{path.name}"',
        "Content-Length": str(path.stat().st_size),
        "Content-Encoding": "identity",  # or it would be compressed a second time
    }
    return StreamingHttpResponse(pieces(), content_type="application/zip", headers=headers)
