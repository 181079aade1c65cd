import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher


def _stand_back() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


_threads = ThreadPoolExecutor(os.cpu_count(), "hasher", _stand_back)


class PoliteHasher(PBKDF2PasswordHasher):
    """Django's own hash, at the lowest priority: a class that logs in must not hold up the tables."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return _threads.submit(super().encode, password, salt, iterations).result()
