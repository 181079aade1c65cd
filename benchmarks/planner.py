"""The table in docs/planner.md: python -m benchmarks.planner"""

import time

from leagues.planning import Request, plan_mixer, quality

# Players, table size, rounds.
CASES = [
    (14, 4, 6),
    (22, 4, 6),
    (30, 4, 8),
    (60, 6, 10),
    (100, 8, 12),
    (200, 4, 12),
    (190, 8, 12),
    (200, 2, 199),
]


def main() -> None:
    print("| Players | Tables of | Rounds | Repeats | Forced by counting | CPU seconds |")
    print("| --- | --- | --- | --- | --- | --- |")
    for players, size, rounds in CASES:
        began = time.process_time()
        plan = plan_mixer(Request(range(players), [max(2, size - 1), size], rounds, seed=1))
        seconds, report = time.process_time() - began, quality(plan)
        print(
            "",
            players,
            size,
            rounds,
            report.repeats,
            report.unavoidable_repeats,
            f"{seconds:.1f}",
            "",
            sep="|",
        )


if __name__ == "__main__":
    main()
