import base64
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils.encoding import force_bytes

from accounts.turns import stepping_aside

CAN_STAND_BACK = sys.platform == "linux"  # elsewhere a priority belongs to the whole process


def _stand_back() -> None:
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


# Threads that cannot stand back leave a core to the tables.
_threads = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - (not CAN_STAND_BACK)), "hasher", _stand_back)


class PoliteHasher(PBKDF2PasswordHasher):
    """Django's own hash, at the lowest priority: a class that logs in must not hold up the tables."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        self._check_encode_args(password, salt)  # type: ignore[attr-defined]
        iterations = iterations or self.iterations
        # The same bytes as hashlib's, in under half the time that it takes with Debian's OpenSSL 3.0.
        function = PBKDF2HMAC(SHA256(), SHA256.digest_size, force_bytes(salt), iterations)
        with stepping_aside():
            key = _threads.submit(function.derive, force_bytes(password)).result()
        return f"{self.algorithm}${iterations}${salt}${base64.b64encode(key).decode()}"
