"""What `serve --open` does for someone who has double-clicked."""

import ctypes
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from home import worker_lock
from home.laptop import first_run

PATIENCE_SECONDS = 120  # for a site that is still starting in another window


def leave_address(url: str) -> None:
    """For a second double-click to find."""
    with suppress(OSError):  # a full disk must not keep the site from starting
        _address_file().write_text(url, encoding="utf-8")


def show_running_site() -> bool:
    """Opens the browser on the site that already serves this data. Says whether there is one."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while _is_locked() and time.monotonic() < give_up_at:
        with suppress(OSError):
            url = _address_file().read_text(encoding="utf-8")
            socket.create_connection((urlsplit(url).hostname, urlsplit(url).port or 0), timeout=1).close()
            print(f"Monkey League is running already, at {url}/", flush=True)
            webbrowser.open(first_run.page_to_open(url))
            return True
    return False


def settle_in(url: str) -> None:
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[first_run.page_to_open(url)], daemon=True).start()
    if sys.platform == "win32":
        continuous, system_required, standard_input, quick_edit, extended = 0x80000000, 0x1, -10, 0x40, 0x80
        kernel = ctypes.windll.kernel32
        # Nobody touches the laptop while the children play, and asleep it serves nothing.
        kernel.SetThreadExecutionState(ctypes.c_uint(continuous | system_required))
        # With "quick edit", a click in the window halts the site at its next line of output.
        console, mode = kernel.GetStdHandle(standard_input), ctypes.c_ulong()
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~quick_edit | extended)


def _is_locked() -> bool:
    """A "yes" takes a second."""
    try:
        worker_lock.take_alone().close()
    except worker_lock.Taken:
        return True
    return False


def _address_file() -> Path:
    return Path(settings.DATA_DIR) / "address"
