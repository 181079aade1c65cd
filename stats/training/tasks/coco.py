"""Training for Coco Crazy: look into coconuts, follow the swaps and turns, and find one colour again."""

from collections.abc import Sequence
from random import Random

from games.rules.base import Event
from games.rules.coco.state import COLOURS, turned
from stats.coach.coco import Guess
from stats.training.trainers import BadAnswer, Task, Verdict

FIRST_HOURS = (2, 4, 6, 8, 10, 12)
COMFORTABLE_MOVES = 10  # a longer replay is asked last, and runs faster
PUZZLE_LEVELS = range(6, 10)


def slips(findings: Sequence[Guess]) -> list[Task]:
    """A coconut that was only deduced has no look to replay from."""
    by_look: dict[int, Task] = {}
    for guess in findings:
        known = guess.known
        if guess.verdict == "slip" and known and known.seen_at is not None and known.seen_hour:
            moves = [_bare(event) for event in known.moves_since]
            pace = 1 if len(moves) <= COMFORTABLE_MOVES else 0.7
            by_look.setdefault(
                known.seen_at, _task([(known.seen_hour, known.colour)], moves, known.colour, pace)
            )
    lengths = {look: len(task["moves"]) for look, task in by_look.items()}
    order = sorted(lengths, key=lambda look: (not 0 < lengths[look] <= COMFORTABLE_MOVES, lengths[look]))
    return [by_look[look] for look in order]


def again(slip: Task, luck: Random) -> Task:
    return slip


def drill(level: int, luck: Random) -> Task:
    looks, swaps, turns = 1 + (level >= 6) + (level >= 14), 1 + level // 3, (level + 4) // 8
    seen = list(zip(luck.sample(FIRST_HOURS, looks), luck.sample(COLOURS, looks), strict=True))
    start, colour = luck.choice(seen)
    # Most swaps carry the coconut that is asked for, so that waiting where it was does not work.
    kinds = ["turn"] * turns + ["other"] * (swaps // 3) + ["own"] * (swaps - swaps // 3)
    luck.shuffle(kinds)
    hours, at, moves = list(FIRST_HOURS), start, []
    for kind in kinds:
        move: Event = {"type": "turn", "hours": hours}
        if kind == "turn":
            hours = sorted(map(turned, hours))
        else:
            a, b = luck.sample([hour for hour in hours if hour != at], 2)
            a, b = sorted((at if kind == "own" else a, b))
            move = {"type": "swap", "a": a, "b": b}
        moves.append(move)
        at = _carried(at, move)
    return _task(seen, moves, colour, pace=round(1.1 - 0.03 * level, 2))


def puzzle(luck: Random) -> Task:
    return drill(luck.choice(PUZZLE_LEVELS), luck) | {"pace": 1}


def solution(task: Task) -> str:
    (hour,) = (hour for hour, colour in task["looks"] if colour == task["colour"])
    for move in task["moves"]:
        hour = _carried(hour, move)
    return str(hour)


def judge(task: Task, answer: str | None) -> Verdict:
    hour = int(solution(task))
    if answer not in [str(each) for each in range(1, 13) if each % 2 == hour % 2]:
        raise BadAnswer
    return {"right": int(answer) == hour, "picked": int(answer), "hour": hour}


def _task(looks: list[tuple[int, int]], moves: list[Event], colour: int, pace: float) -> Task:
    """`looks` are pairs of an hour and a colour. `pace` multiplies the time that a move takes."""
    return {"looks": [list(look) for look in looks], "moves": moves, "colour": colour, "pace": pace}


def _bare(event: Event) -> Event:
    """Without the seat that made it."""
    if event["type"] == "turn":
        return {"type": "turn", "hours": sorted(event["hours"])}
    return {"type": "swap", "a": event["a"], "b": event["b"]}


def _carried(hour: int, move: Event) -> int:
    if move["type"] == "turn":
        return turned(hour)
    return int({move["a"]: move["b"], move["b"]: move["a"]}.get(hour, hour))
