"""Training for Monkeys' Dance: spot a monkey's card among look-alikes, or bend one limb to match a card."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from games.rules.dance.deck import CARD_SHAPES, CARDS, errors, matching_card
from games.rules.dance.variants import VARIANTS
from stats.coach.dance import Bend, Round, figures
from stats.training.trainers import BadAnswer, Task, Verdict

DECK = range(len(CARDS))
STRICTEST = min(variant.tolerance for variant in VARIANTS.values())
WOBBLE = 12  # degrees by which a monkey is off its card, as if bent by hand
POSE = re.compile(r"[0-9]{1,3}( [0-9]{1,3}){7}")


def slips(findings: Sequence[Round]) -> list[Task]:
    """Look-alikes come before other wrong cards, and the commonest of them first."""
    tries = [each for played in findings for each in played.tries]
    mix_ups = Counter((each.instead_of, each.card) for each in tries if each.instead_of is not None)
    for each in tries:
        if each.instead_of is None and each.nearest_shown is not None:
            mix_ups.setdefault((each.nearest_shown, each.card), 0)
    spotting = [
        _spot(shown, [picked], 4, Random(shown), alike=2) for (shown, picked), _ in mix_ups.most_common()
    ]
    return [*spotting[:1], *_worst_bend(findings), *spotting[1:]]


def again(slip: Task, luck: Random) -> Task:
    """The cards lie differently each time, so that remembering a corner does not help."""
    if slip["kind"] == "bend":
        return slip
    return slip | {"cards": luck.sample(slip["cards"], len(slip["cards"]))}


def drill(level: int, luck: Random) -> Task:
    size = 4 if level < 6 else 9 if level < 14 else 16
    task = _spot(luck.choice(DECK), [], size, luck, alike=level // 2)
    return task | {"seconds": round(12.4 - 0.45 * level, 1)}


def puzzle(luck: Random) -> Task:
    return _spot(luck.choice(DECK), [], 16, luck, alike=15)


def solution(task: Task) -> str:
    if task["kind"] == "bend":
        return " ".join(map(str, CARDS[task["card"]]))
    return str(matching_card(task["pose"], task["cards"], STRICTEST))


def judge(task: Task, answer: str | None) -> Verdict:
    if task["kind"] == "bend":
        return _judge_bend(task, answer or "")
    if answer is not None and answer not in map(str, task["cards"]):
        raise BadAnswer
    card = solution(task)
    return {"right": answer == card, "picked": answer and int(answer), "card": int(card)}


def _judge_bend(task: Task, answer: str) -> Verdict:
    """Only the limb that was asked for counts."""
    if not POSE.fullmatch(answer):
        raise BadAnswer
    pose = _card_with_limb(task["card"], task["limb"], [int(angle) % 360 for angle in answer.split()])
    return {"right": max(errors(tuple(pose), task["card"])) <= task["tolerance"], "pose": pose}


def _spot(card: int, beside: list[int], size: int, luck: Random, alike: int) -> Task:
    """The table has the card, those `beside` it, the `alike` most like it, and then the least like it."""
    others = [other for other in DECK if other != card and other not in beside]
    luck.shuffle(others)
    others.sort(
        key=lambda other: sum(a != b for a, b in zip(*(CARD_SHAPES[c] for c in (card, other)), strict=True))
    )
    cards = [card, *beside, *others[:alike], *reversed(others[alike:])][:size]
    luck.shuffle(cards)
    pose = [(angle + luck.randint(-WOBBLE, WOBBLE)) % 360 for angle in CARDS[card]]
    return {"kind": "spot", "pose": pose, "cards": cards}


def _worst_bend(rounds: Sequence[Round]) -> list[Task]:
    """The limb that was off most often, as it was bent at its worst. The other three are put right."""
    bends: list[Bend] = [played.bend for played in rounds if played.bend and played.bend.limbs_off]
    if not bends or not (weakest := figures(rounds).weakest):
        return []
    limb = weakest.limb
    bend = max((bend for bend in bends if limb in bend.limbs_off), key=lambda bend: bend.off[limb])
    pose = _card_with_limb(bend.card, limb, bend.pose)
    return [{"kind": "bend", "card": bend.card, "limb": limb, "pose": pose, "tolerance": bend.tolerance}]


def _card_with_limb(card: int, limb: int, pose: Sequence[int]) -> list[int]:
    return [pose[segment] if segment // 2 == limb else angle for segment, angle in enumerate(CARDS[card])]
