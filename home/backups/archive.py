"""The backup file: a zip of a manifest, the secret key, and each table as lines of JSON.

Later releases must go on reading every format that has been written.
"""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.utils import timezone
from pydantic import BaseModel

from home.backups import database

FORMAT = 1
MANIFEST, SECRET_KEY = "manifest.json", "secret-key"
LARGEST_MANIFEST = 1024 * 1024


class BackupError(Exception):
    """Says in one line what is wrong, and what to do."""


class TableEntry(BaseModel):
    columns: list[str]
    last_id: int | None


class Manifest(BaseModel):
    format: int
    made_at: datetime
    migrations: list[str]
    tables: dict[str, TableEntry]
    sha256: dict[str, str]  # of every other file


def write(file: IO[bytes]) -> None:
    with database.snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        migrations, made_at = database.applied_migrations(), timezone.now()
        if not migrations:
            raise BackupError("There is no site here to back up. Check MONKEY_DATA_DIR and DATABASE_URL.")
        tables, sums = {}, {SECRET_KEY: _add(archive, SECRET_KEY, [settings.SECRET_KEY])}
        for table in database.tables():
            sums[_file_of(table)] = _add(archive, _file_of(table), map(_as_lines, database.read_rows(table)))
            tables[table] = TableEntry(columns=database.columns_of(table), last_id=database.last_id(table))
        manifest = Manifest(format=FORMAT, made_at=made_at, migrations=migrations, tables=tables, sha256=sums)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


def checked_manifest(path: Path) -> Manifest:
    """Reads the whole file, and refuses one that is damaged or from a later release."""
    if not path.is_file():
        raise BackupError(f"There is no file {path}.")
    newer = f"{path} comes from a newer version of Monkey League. Upgrade this one first."
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            fields = json.loads(archive.open(MANIFEST).read(LARGEST_MANIFEST))
            if fields["format"] > FORMAT:
                raise BackupError(newer)
            manifest = Manifest.model_validate(fields)
            for name in [SECRET_KEY, *map(_file_of, manifest.tables)]:
                with archive.open(name) as member:
                    if hashlib.file_digest(member, "sha256").hexdigest() != manifest.sha256[name]:  # type: ignore[call-overload]
                        raise ValueError(f"the checksum of {name} is wrong")
        # zipfile answers damage with any of these, by where it lies.
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            OSError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            cause = str(error).partition("\n")[0]
            raise BackupError(f"{path} is damaged, or is no backup ({cause}). Use another copy.") from error
    if database.unknown_migrations(manifest.migrations):
        raise BackupError(newer)
    return manifest


def rows_in(path: Path, table: str) -> Iterator[list[Any]]:
    with zipfile.ZipFile(path) as archive, archive.open(_file_of(table)) as lines:
        yield from map(json.loads, lines)


def secret_key_in(path: Path) -> bytes:
    with zipfile.ZipFile(path) as archive:
        return archive.read(SECRET_KEY)


def _file_of(table: str) -> str:
    return f"tables/{table}.jsonl"


_encode = json.JSONEncoder(default=database.as_text, separators=(",", ":")).encode


def _as_lines(rows: Iterable[object]) -> str:
    return "".join(f"{_encode(row)}\n" for row in rows)


def _add(archive: zipfile.ZipFile, name: str, pieces: Iterable[str]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for piece in map(str.encode, pieces):
            digest.update(piece)
            member.write(piece)
    return digest.hexdigest()
