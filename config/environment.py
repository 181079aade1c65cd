"""Turns the environment into the pieces that the settings are made of.

A wrong setting ends the process with one line. The line never repeats an address, which may hold a password.
"""

import os
import secrets
import sys
import tomllib
import warnings
import zoneinfo
from importlib import metadata
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, parse_qs, urlsplit

import environ
import platformdirs

from accounts import shell
from accounts.sorting import SqliteConnection
from config import languages

env = environ.Env()

ROOT = Path(__file__).resolve().parent.parent
IS_CHECKOUT = not (ROOT / "config" / "templates").is_dir()


def command() -> str:
    """What to type to run a management command, from any folder."""
    return shell.join([sys.executable, str(ROOT / "manage.py")]) if IS_CHECKOUT else "monkey-league"


def version() -> str:
    if IS_CHECKOUT:
        return str(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])
    return metadata.version("monkey-league")


def data_dir() -> Path:
    default = ROOT / "data" if IS_CHECKOUT else platformdirs.user_data_path("monkey-league")
    folder = Path(env.str("MONKEY_DATA_DIR", "") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        _refuse_folder(folder, error)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_key(path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        _refuse_folder(folder, error)
    return key or sys.exit(f"{path} is empty. Delete it, then restore a backup or print new log-in cards.")


def _make_key(path: Path) -> None:
    # Linking is atomic, so workers that start together end up with the same key.
    draft = path.with_suffix(f".{os.getpid()}")
    draft.touch(mode=0o600)
    draft.write_text(secrets.token_urlsafe(50))
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a disk without links, such as a FAT memory stick
        draft.replace(path)
    draft.unlink(missing_ok=True)


def compiled_catalogues(sources: Path, folder: Path) -> Path:
    try:
        languages.compile_changed(sources, folder / "locale")
    except OSError as error:
        if error.errno is None:  # polib's, which names the file and the line
            sys.exit(str(error))
        _refuse_folder(folder, error)
    return folder / "locale"


def site_url() -> str:
    example = "https://monkeys.example.org"
    url = _address("MONKEY_URL", ("http", "https"), example)
    if url and (not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username):
        _refuse("MONKEY_URL", f"a host with nothing after it, such as {example}")
    return f"{url.scheme}://{url.netloc.lower()}" if url else ""


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost/monkeys"
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if _address("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example):
        with warnings.catch_warnings(action="ignore"):
            config = env.db_url_config(env.str("DATABASE_URL"))
        if config.get("NAME") in (None, "", ":memory:"):
            _refuse("DATABASE_URL", f"an address that names a database, such as {example}")
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # SQLite ignores select_for_update, so each transaction takes the one write lock at its start.
        options.update(
            transaction_mode="IMMEDIATE",
            timeout=10,
            factory=SqliteConnection,
            # Debian's SQLite wipes deleted rows by itself. Others would keep a deleted name in a free page.
            # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
            init_command=(
                "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; "
                "PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        )
    else:
        _need_package("DATABASE_URL", "psycopg_pool")
        # The pool doubles its wait between attempts until `reconnect_timeout`, by default for five minutes.
        options["pool"] = {"min_size": 2, "max_size": 12, "timeout": 5, "reconnect_timeout": 2}
        options.setdefault("connect_timeout", 5)
        config["CONN_HEALTH_CHECKS"] = True
    # Daphne gives each request a thread, so "persistent" connections would pile up. The thread that
    # writes the moves keeps its own open.
    config["CONN_MAX_AGE"] = 0
    return config


def redis_url() -> str:
    if _address("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379/0"):
        _need_package("REDIS_URL", "channels_redis")
    return env.str("REDIS_URL", "")


def proxies(site: str) -> list[IPv4Network | IPv6Network]:
    """Daphne speaks plain HTTP, so an https site has a proxy: on this machine, unless it is named."""
    words = env.str("MONKEY_PROXY", "") or ("127.0.0.1 ::1" if site.startswith("https://") else "")
    try:
        return [ip_network(word) for word in words.replace(",", " ").split()]
    except ValueError:
        _refuse("MONKEY_PROXY", "addresses or networks, such as 127.0.0.1,10.0.0.0/24")


def mail(site: str) -> dict[str, Any]:
    """Django's mail settings. The sender is `?from=`, or else the user name if that is an address."""
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _address("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), example)
    if not url:
        return {}
    if not url.hostname:
        _refuse("EMAIL_URL", f"an address that names a mail server, such as {example}")
    config = env.email_url_config(url._replace(query="").geturl())
    user = config["EMAIL_HOST_USER"] or ""
    fallback = user if "@" in user else f"monkey-league@{urlsplit(site).hostname or url.hostname}"
    return config | {
        "EMAIL_PORT": url.port or {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.scheme],
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": parse_qs(url.query).get("from", [fallback])[0],
    }


def time_zone() -> str:
    name = env.str("MONKEY_TIME_ZONE", "") or "UTC"
    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        _refuse("MONKEY_TIME_ZONE", "the name of a time zone, such as Europe/Berlin")
    return name


def switch(name: str) -> bool:
    return choice(name, "0", "1", "false", "true", "no", "yes", "off", "on") in ("1", "true", "yes", "on")


def choice(name: str, *words: str) -> str:
    """The first word is the default."""
    word = env.str(name, "").lower() or words[0]
    return word if word in words else _refuse(name, f"one of {', '.join(words)}")


def number(name: str, default: float, lowest: float, highest: float) -> float:
    wanted = f"a number from {lowest} to {highest}"
    try:
        value = float(env.str(name, "") or default)
    except ValueError:
        _refuse(name, wanted)
    return value if lowest <= value <= highest else _refuse(name, wanted)


def _address(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (text := env.str(name, "")):
        return None
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.port != 0 and " " not in url.netloc:
            return url
    except ValueError:  # the port is no number, often for a "/" or "#" in the password
        pass
    _refuse(name, f"an address such as {example}")


def _need_package(name: str, module: str) -> None:
    if not find_spec(module):
        # A bare `pip` may belong to another Python.
        wanted = ["-r", str(ROOT / "requirements-large.txt")] if IS_CHECKOUT else [".[large]"]
        how = shell.join([sys.executable, "-m", "pip", "install", *wanted]) + (
            "" if IS_CHECKOUT else " in a checkout"
        )
        sys.exit(f"{name} needs more packages. Run: {how}")


def _refuse(name: str, wanted: str) -> NoReturn:
    sys.exit(f"{name} cannot be used. Set it to {wanted}, or unset it.")


def _refuse_folder(folder: Path, error: OSError) -> NoReturn:
    sys.exit(f"Cannot keep data in {folder} ({error.strerror}). Set MONKEY_DATA_DIR to a writable folder.")
