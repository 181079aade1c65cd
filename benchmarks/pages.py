"""The pages of history and statistics, and a rebuild, on a large site and on one of a tenth its size.

Prints JSON. By itself: python -m benchmarks.pages [--quick]
"""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.servers import python

RESULTS, QUICK_RESULTS = 100_000, 10_000


def measure_site(results: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="monkey-pages-") as folder:
        data = Path(folder)
        python("manage.py", "prepare", data=data)
        facts = python("-m", "benchmarks.past", str(results), data=data)
        return {"results": results, **json.loads(python("-m", "benchmarks.page_times", facts, data=data))}


def measure(quick: bool = False) -> dict[str, Any]:
    results = QUICK_RESULTS if quick else RESULTS
    small, large = measure_site(results // 10), measure_site(results)
    slower = {
        name: round(page["p95_ms"] / small["pages"][name]["p95_ms"], 2)
        for name, page in large["pages"].items()
    }
    return {"large": large, "small": small, "times_slower": slower}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"{QUICK_RESULTS:,} results at most")
    print(json.dumps(measure(parser.parse_args().quick), indent=2))
