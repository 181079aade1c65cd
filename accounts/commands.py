"""Jobs that need the site's settings and database: a function, or a management command."""

import logging
import pickle
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django.conf import settings
from django.core.management import call_command
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import jobs
from accounts.jobs import start_module
from accounts.languages import in_english
from accounts.turns import stepping_aside

__all__ = ["Answer", "CommandFailed", "call_apart", "explain", "run_command", "start_module"]

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

CALL_LIMITS = jobs.Limits(seconds=300, megabytes=1000)
# A backup and a rebuild of the statistics grow with the whole site.
COMMAND_LIMITS = jobs.Limits(seconds=3600, megabytes=4000)


class CommandFailed(Exception):
    """Holds the cause, as a sentence for whoever waited."""


def run_command(*arguments: str, low_priority: bool = False) -> None:
    """A management command, on this site's data. It speaks English, whoever's page starts it."""
    _run(replace(COMMAND_LIMITS, low_priority=low_priority), _manage, arguments)


def call_apart(function: Callable[..., Answer], *arguments: Any) -> Answer:
    """Returns or raises what the function does. All of it travels by pickle, so keep the answer small.

    The other process sees only what is committed, and its announcements reach no page. It can be ended at
    any moment, so let it write in one transaction.
    """
    return _run(CALL_LIMITS, function, arguments)


def explain(failure: jobs.JobFailed) -> str:
    if isinstance(failure, jobs.OutOfTime):
        return _("The work took longer than the site allows, and was stopped.")
    if isinstance(failure, jobs.OutOfMemory):
        return _("The work needed more memory than the site allows, and was stopped.")
    return _("The work stopped before it had finished.")


def _run(limits: jobs.Limits, function: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer:
    call = pickle.dumps((function, arguments))  # apart, since models can only be loaded once Django is set up
    try:
        with stepping_aside():
            answer: Answer = jobs.run(limits, jobs.call_on_site, settings.DATA_DIR, get_language(), call)
    except jobs.JobFailed as failure:
        if not isinstance(failure, jobs.Abandoned):
            logger.warning("A job did not finish. %s", failure)
        raise CommandFailed(explain(failure)) from failure
    return answer


@in_english()
def _manage(*arguments: str) -> None:
    try:
        call_command(*arguments, verbosity=0)
    except Exception as error:
        raise CommandFailed(str(error) or repr(error)) from error
