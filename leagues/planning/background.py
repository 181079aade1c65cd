"""Plan in a process of its own. It loads no Django, so it starts at once."""

from collections.abc import Callable
from typing import TypeVar

from accounts import jobs
from leagues.planning.mixer import plan_mixer
from leagues.planning.request import PlanError, Request, Round, gettext_noop
from leagues.planning.swiss import plan_swiss_round

Asked = TypeVar("Asked")
Plan = TypeVar("Plan")

TIMEOUT_SECONDS = 120
MOST_MEGABYTES = 500


def plan_in_subprocess(request: Request, *, swiss: bool = False) -> list[Round]:
    """What `plan_mixer` gives, or with `swiss` a list of one round. Call it outside transactions."""
    request.check()
    return [plan_apart(plan_swiss_round, request)] if swiss else plan_apart(plan_mixer, request)


def plan_apart(planner: Callable[[Asked], Plan], request: Asked) -> Plan:
    # The season's change is stored by now, and needs its tables even if the organiser has closed the page.
    limits = jobs.Limits(TIMEOUT_SECONDS, MOST_MEGABYTES, low_priority=True, ends_with_visitor=False)
    try:
        return jobs.run(limits, planner, request)
    except jobs.OutOfTime as error:
        words = gettext_noop("The server is too busy to plan just now. Try again in a few minutes.")
        raise PlanError.of(words) from error
    except jobs.OutOfMemory as error:
        words = gettext_noop("The planner needed more memory than the site allows.")
        raise PlanError.of(words) from error
    except jobs.JobFailed as error:
        words = gettext_noop("The planner stopped before it had finished.")
        raise PlanError.of(words) from error
