"""The site's languages are English and the folders in locale/. This runs while the settings are read.

Django reads only compiled catalogues. They are made in the data folder, since the code's may be read-only.
"""

import hashlib
import os
from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

CATALOGUE = Path("LC_MESSAGES", "django.po")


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
    for locale, source in catalogues(folder).items():
        compiled = into / locale / CATALOGUE.with_suffix(".mo")
        stamp, digest = (
            compiled.with_suffix(".sha256"),
            hashlib.sha256(source.read_bytes()).hexdigest().encode(),
        )
        if not (compiled.exists() and stamp.exists() and stamp.read_bytes() == digest):
            import polib

            compiled.parent.mkdir(parents=True, exist_ok=True)
            _write_whole(compiled, polib.pofile(str(source), encoding="utf-8").to_binary())
            _write_whole(stamp, digest)


def _write_whole(path: Path, content: bytes) -> None:
    """Workers start together, and none may read half a file."""
    draft = path.with_suffix(f".{os.getpid()}")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
