"""How many connections this system lets one process keep."""

import sys
from contextlib import suppress

# macOS starts a program with 256, calls its hard limit infinite, and may yet refuse more than 10,240.
WANTED_OPEN_FILES = (65_536, 10_240)
# On Windows, Twisted needs the event loop that calls select(), which ends the process past 512 sockets.
# The rest are for the listener, the loop's own pair, and Redis.
MOST_ON_WINDOWS = 490


def most_connections() -> int:
    """Raises the limit on open files first. A quarter of them are left for the database and for uploads."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    for wanted in WANTED_OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if allowed > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    return soft * 3 // 4
