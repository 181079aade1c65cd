"""The site's languages are English and the folders in locale/. This runs while the settings are read.

Django reads only compiled catalogues. They are made in the data folder, since the code's may be read-only.
"""

import hashlib
import os
import secrets
from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

CATALOGUE = Path("LC_MESSAGES", "django.po")
# It gets a catalogue that translates each text into itself. For a text that is in none, Django searches
# those of all its apps, which takes several times as long.
ENGLISH = "en_GB"


def catalogues(folder: Path) -> dict[str, Path]:
    """By the folder's name, such as "de" or "pt_BR"."""
    return {path.parents[1].name: path for path in sorted(folder.glob(f"*/{CATALOGUE.as_posix()}"))}


def offered(folder: Path) -> list[tuple[str, str]]:
    """Each with its own name for itself."""
    codes = map(to_language, catalogues(folder))
    return [(code, _own_name(code)) for code in codes]


def _own_name(code: str) -> str:
    known = LANG_INFO.get(code) or LANG_INFO.get(code.partition("-")[0]) or {}
    name = str(known.get("name_local", code))
    return name[0].upper() + name[1:]


def compile_changed(folder: Path, into: Path) -> None:
    """It goes by their content, since an upgrade or a copy can give a file any date."""
    sources = catalogues(folder)
    for locale, source in [*sources.items(), *((ENGLISH, first) for first in list(sources.values())[:1])]:
        compiled = into / locale / CATALOGUE.with_suffix(".mo")
        stamp = compiled.with_suffix(".sha256")
        digest = hashlib.sha256(source.read_bytes()).hexdigest().encode()
        if not (compiled.exists() and stamp.exists() and stamp.read_bytes() == digest):
            compiled.parent.mkdir(parents=True, exist_ok=True)
            _write_whole(compiled, _compiled(source, locale))
            _write_whole(stamp, digest)


def _compiled(source: Path, locale: str) -> bytes:
    import polib

    catalogue = polib.pofile(str(source), encoding="utf-8")
    if locale == ENGLISH:
        catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: entry.msgid, 1: entry.msgid_plural}
            else:
                entry.msgstr = entry.msgid
    return bytes(catalogue.to_binary())


def _write_whole(path: Path, content: bytes) -> None:
    """Workers start together, and none may read half a file. In containers they can have the same pid."""
    draft = path.with_suffix(f".{secrets.token_hex(8)}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except PermissionError:  # on Windows, while a quicker worker reads what it has written
        if not (path.exists() and path.read_bytes() == content):
            raise
    finally:
        draft.unlink(missing_ok=True)
