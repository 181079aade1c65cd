import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts.turns import stepping_aside


def _stand_back() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


_threads = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1), "hasher", _stand_back)


class PoliteHasher(PBKDF2PasswordHasher):
    """Django's own hash, at the lowest priority: a class that logs in must not hold up the tables."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with stepping_aside():
            return _threads.submit(super().encode, password, salt, iterations).result()
