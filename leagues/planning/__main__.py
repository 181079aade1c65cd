"""`python -m leagues.planning`: a request as JSON in, rounds as JSON out."""

import json
import os
import sys
from dataclasses import asdict

from leagues.planning import Request, plan_mixer, plan_swiss_round

if hasattr(os, "nice"):  # Windows has none.
    os.nice(10)
job = json.load(sys.stdin)
request = Request.from_json(job["request"])
rounds = [plan_swiss_round(request)] if job["swiss"] else plan_mixer(request)
json.dump([asdict(each) for each in rounds], sys.stdout)
