"""Turns the environment into the pieces that the settings are made of."""

import os
import secrets
from pathlib import Path
from typing import Any

import environ
import platformdirs

env = environ.Env()

ROOT = Path(__file__).resolve().parent.parent
IS_CHECKOUT = (ROOT / "manage.py").exists()


def data_dir() -> Path:
    default = ROOT / "data" if IS_CHECKOUT else platformdirs.user_data_path("monkey-league")
    folder = Path(env.str("MONKEY_DATA_DIR", "") or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking is atomic, so workers that start together end up with the same key.
        draft = folder / f"secret-key.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        except OSError:  # a disk without links, such as a FAT memory stick
            draft.replace(path)
        draft.unlink(missing_ok=True)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    config: dict[str, Any] = (
        env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    )
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # SQLite ignores select_for_update, so each transaction takes the one write lock at its start.
        options.update(
            transaction_mode="IMMEDIATE",
            timeout=10,
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        )
    else:
        options["pool"] = {"min_size": 2, "max_size": 12, "timeout": 5}
        config["CONN_HEALTH_CHECKS"] = True
    # Daphne gives each request a thread, so "persistent" connections would pile up. The thread that
    # writes the moves keeps its own open.
    config["CONN_MAX_AGE"] = 0
    return config
