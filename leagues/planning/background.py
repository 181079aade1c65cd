"""Plan in a process of its own. A busy thread would hold the interpreter's lock against live matches.

Unlike `accounts.commands`, this process loads no Django, so it starts at once.
"""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

from leagues.planning.request import PlanError, Request, Round

TIMEOUT_SECONDS = 120


def plan_in_subprocess(request: Request, *, swiss: bool = False) -> list[Round]:
    """What `plan_mixer` gives, or with `swiss` a list of one round. Call it outside transactions."""
    request.check()
    try:
        done = subprocess.run(
            [sys.executable, "-m", "leagues.planning"],
            input=json.dumps({"swiss": swiss, "request": asdict(request)}, default=list),
            stdout=subprocess.PIPE,
            text=True,
            check=True,
            timeout=TIMEOUT_SECONDS,
            cwd=Path(__file__).parents[2],
        )
    except subprocess.TimeoutExpired as error:
        raise PlanError("The server is too busy to plan just now. Try again in a few minutes.") from error
    except (subprocess.CalledProcessError, OSError) as error:
        raise PlanError("The planner stopped before it had finished.") from error
    return [Round(**each) for each in json.loads(done.stdout)]
