"""Gets the site ready, serves it, and says where."""

import argparse
import errno
import os
import socket
import sys

from django.conf import settings

from accounts import jobs, network
from accounts.network import EVERYWHERE, THIS_MACHINE
from config import desktop, environment, listening, server
from config.environment import IS_CHECKOUT, ROOT
from home import worker_lock
from home.backups import restore_folder
from home.laptop import first_run

USUAL_PORTS = range(8000, 8020)


def serve(arguments: list[str]) -> None:
    options = _parse(arguments)
    if options.open and desktop.show_running_site():
        return

    # Otherwise a flag or a proxy has decided who reaches the site.
    is_laptop = options.host is None and not options.no_prepare and not first_run.is_server()
    host = options.host
    if host is None:
        host = EVERYWHERE if is_laptop and network.choices().phones else THIS_MACHINE
    port = options.port
    if port is None:
        port = _free_port() if options.open else USUAL_PORTS[0]
    _check_address(host, port)
    network.listener = network.Listener(host, port, listening.move if is_laptop else None)
    url = f"http://{THIS_MACHINE if host == EVERYWHERE else f'[{host}]' if ':' in host else host}:{port}"

    if is_laptop:
        _restore_what_was_put_there()
    worker_lock.hold()  # first, so that a worker that is refused has migrated nothing under the other
    # In processes of their own, so that the server does not carry their memory for years.
    if not options.no_prepare:
        desktop.leave_address(url)
        if options.open:
            print("Monkey League is starting. The browser will open in a moment.", flush=True)
        _manage("prepare", f"--verbosity={0 if options.open else 1}")
    elif not (settings.STATIC_ROOT / "collected").exists():
        sys.exit(f"{settings.DATA_DIR} is not ready. Run `prepare` first, or leave out --no-prepare.")
    if options.demo:
        _manage("demo")
    server.run(host, port, lambda: _announce(url, options.open))


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="serve", description="Serves Monkey League until Ctrl+C.")
    parser.add_argument("--host", help="0.0.0.0 lets phones join (default: as chosen in the browser)")
    parser.add_argument("--port", type=int, help="default: 8000, and with --open the first free from there")
    parser.add_argument("--open", action="store_true", help="open the browser, also if the site runs already")
    parser.add_argument("--demo", action="store_true", help="fill an empty site with a sample club")
    parser.add_argument("--no-prepare", action="store_true", help="for workers, after one run of `prepare`")
    return parser.parse_args(arguments)


def _announce(url: str, in_browser: bool) -> None:
    lines = [f"Monkey League is at {url}/"]
    if for_phones := network.url_for_phones():
        lines.append(f"Phones on the same wifi: {for_phones}/")
    if first_run.is_due_at(url):
        lines.append(f"Set it up in a browser on this computer: {url}{first_run.path()}")
    lines.append("Leave this window open. Closing it stops the site." if in_browser else "Ctrl+C stops it.")
    print(*lines, sep="\n", flush=True)
    if in_browser:
        desktop.settle_in(url)


def _restore_what_was_put_there() -> None:
    with restore_folder.waiting_backup() as file:
        if file:
            _manage("restore", str(file), "--replace")
            settings.SECRET_KEY = environment.secret_key(settings.DATA_DIR)  # the backup has brought its own


def _manage(*command: str) -> None:
    # -P: once installed, a `config` in the caller's folder must not be taken for this package.
    program = [str(ROOT / "manage.py")] if IS_CHECKOUT else ["-P", "-m", "config.cli"]
    if status := jobs.run_in_terminal(*program, *command):
        sys.exit(status)


def _free_port() -> int:
    for port in USUAL_PORTS:
        # Windows and macOS let one program have a port on one address, and another on all the rest.
        if _can_bind(THIS_MACHINE, port) and _can_bind(EVERYWHERE, port):
            return port
    sys.exit(f"Other programs use all ports from {USUAL_PORTS[0]} to {USUAL_PORTS[-1]}. Close some of them.")


def _can_bind(host: str, port: int) -> bool:
    """Without listening, which would set off the firewall's question."""
    with socket.socket() as probe:
        if os.name == "posix":  # where the last run's connections would hold the port for a minute
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError:
            return False
    return True


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is in use. Stop what is using it, or choose another with --port {port + 1}."
            )
        sys.exit(f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port.")
