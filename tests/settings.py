"""The site's settings, with quick passwords and static files served from where they are."""

import atexit
import os
import shutil
import tempfile

if "MONKEY_TEST_SERVER" not in os.environ:
    os.environ["MONKEY_DATA_DIR"] = tempfile.mkdtemp(prefix="monkey-test-")
    atexit.register(shutil.rmtree, os.environ["MONKEY_DATA_DIR"], ignore_errors=True)
    os.environ.pop("REDIS_URL", None)  # each test empties the cache

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES, MIDDLEWARE, STORAGES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT = None
DAILY_BACKUPS = 0
SERVESTATIC_USE_FINDERS = True
if "MONKEY_TEST_SERVER" not in os.environ:
    MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")  # each test client would list all files
    MIDDLEWARE.remove("accounts.turns.middleware")  # or requests that are meant to race would queue

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # In a file, so that a Daphne process can share it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
