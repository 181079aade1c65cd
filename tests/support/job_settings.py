"""The tests' settings with pages whose jobs misbehave, for a server."""

from tests.support.pirate_settings import *  # noqa: F403

ROOT_URLCONF = "tests.support.job_urls"
