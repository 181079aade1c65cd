"""A file waits on disk between its upload and its import. Only the session that brought it can reach it."""

import hashlib
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

from clubs.models import Club

KEPT_SECONDS = 6 * 3600


@dataclass
class Upload:
    token: str
    name: str
    with_accounts: bool = False
    answers: dict[str, str] = field(default_factory=dict)


def _folder() -> Path:
    folder = Path(settings.DATA_DIR) / "uploads"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _key(club: Club, kind: str) -> str:
    return f"upload:{club.pk}:{kind}"


def progress_note(request: HttpRequest, club: Club) -> Path:
    """Where this session's import or export says how far it has come."""
    whose = hashlib.sha256(f"{request.session.session_key}:{club.pk}".encode()).hexdigest()
    return _folder() / f"progress-{whose}"


def clear_abandoned() -> None:
    """They hold children's names, and their parents' addresses."""
    for path in _folder().iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def keep(request: HttpRequest, club: Club, kind: str, name: str, data: bytes, with_accounts: bool) -> Upload:
    """Replaces this session's last upload of the kind, and clears away those that were abandoned."""
    discard(request, club, kind)
    clear_abandoned()
    upload = Upload(secrets.token_hex(16), name, with_accounts)
    (_folder() / upload.token).write_bytes(data)
    remember(request, club, kind, upload)
    return upload


def remember(request: HttpRequest, club: Club, kind: str, upload: Upload) -> None:
    request.session[_key(club, kind)] = asdict(upload)


def find(request: HttpRequest, club: Club, kind: str, token: str) -> tuple[Upload, bytes] | None:
    clear_abandoned()
    kept = request.session.get(_key(club, kind))
    if kept and kept["token"] == token:
        with suppress(FileNotFoundError):
            return Upload(**kept), (_folder() / token).read_bytes()
    return None


def discard(request: HttpRequest, club: Club, kind: str) -> None:
    if kept := request.session.pop(_key(club, kind), None):
        (_folder() / kept["token"]).unlink(missing_ok=True)
