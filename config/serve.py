"""Gets the site ready, serves it, and says where."""

import argparse
import errno
import os
import socket
import sys

import ifaddr
from django.conf import settings

from accounts import jobs
from config import server
from config.environment import IS_CHECKOUT, ROOT
from home import worker_lock


def serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="serve", description="Serves Monkey League until Ctrl+C.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same wifi join")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--demo", action="store_true", help="fill an empty site with a sample club")
    parser.add_argument("--no-prepare", action="store_true", help="for workers, after one run of `prepare`")
    options = parser.parse_args(arguments)

    _check_address(options.host, options.port)
    on_all = options.host == "0.0.0.0"
    lines = [f"Monkey League is at http://{'127.0.0.1' if on_all else options.host}:{options.port}/"]
    if on_all and (address := _address_on_the_wifi()):
        os.environ["MONKEY_LAN_URL"] = f"http://{address}:{options.port}"
        lines.append(f"Phones on the same wifi: {os.environ['MONKEY_LAN_URL']}/")

    worker_lock.hold()  # first, so that a worker that is refused has migrated nothing under the other
    # In processes of their own, so that the server does not carry their memory for years.
    if not options.no_prepare:
        _manage("prepare")
    elif not (settings.STATIC_ROOT / "collected").exists():
        sys.exit(f"{settings.DATA_DIR} is not ready. Run `prepare` first, or leave out --no-prepare.")
    if options.demo:
        _manage("demo")
    server.run(options.host, options.port, lambda: print(*lines, "Ctrl+C stops it.", sep="\n", flush=True))


def _manage(command: str) -> None:
    # -P: once installed, a `config` in the caller's folder must not be taken for this package.
    program = [str(ROOT / "manage.py")] if IS_CHECKOUT else ["-P", "-m", "config.cli"]
    if status := jobs.run_in_terminal(*program, command):
        sys.exit(status)


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is in use. Stop what is using it, or choose another with --port {port + 1}."
            )
        sys.exit(f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port.")


def _address_on_the_wifi() -> str | None:
    """This machine's address on its network: of those that it has, the likeliest to be a wifi's."""
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    return min(
        usable,
        key=lambda address: (not address.startswith("192.168."), address.startswith("172.")),
        default=None,
    )
