"""Puts the findings about Monkeys' Dance into kind words and pictures."""

from typing import Any

from django.templatetags.static import static
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.dance.deck import CARD_SHAPES, CARDS, REST, Pose
from games.tables import monkey
from stats.coach.dance import LIMBS, Figures, Round, figures
from stats.coach.trend import trend

# As seen on the screen, which is not the monkey's own left and right.
LIMB_NAMES = [
    gettext_lazy("arm on the left"),
    gettext_lazy("arm on the right"),
    gettext_lazy("leg on the left"),
    gettext_lazy("leg on the right"),
]
# Whole sentences, since other languages inflect the limbs.
LOOK_AGAIN = [
    gettext_lazy("Before you sing, take one more look at the arm on the left."),
    gettext_lazy("Before you sing, take one more look at the arm on the right."),
    gettext_lazy("Before you sing, take one more look at the leg on the left."),
    gettext_lazy("Before you sing, take one more look at the leg on the right."),
]
DIFFER_IN = {
    (0, 1): gettext_lazy("They differ only in the arm on the left and the arm on the right."),
    (0, 2): gettext_lazy("They differ only in the arm on the left and the leg on the left."),
    (0, 3): gettext_lazy("They differ only in the arm on the left and the leg on the right."),
    (1, 2): gettext_lazy("They differ only in the arm on the right and the leg on the left."),
    (1, 3): gettext_lazy("They differ only in the arm on the right and the leg on the right."),
    (2, 3): gettext_lazy("They differ only in the leg on the left and the leg on the right."),
}
MOST_MIX_UPS = 6


def match_context(rounds: list[Round]) -> dict[str, Any]:
    return {**_summary(rounds), "rounds": [_told(played) for played in rounds]}


def progress_context(matches: list[list[Round]]) -> dict[str, Any]:
    each = [figures(rounds) for rounds in matches]
    times, shares = [found.spot_seconds for found in each], [found.percent_right for found in each]
    return {
        **_summary([played for rounds in matches for played in rounds]),
        "time_trend": trend(
            _("Time to spot a card"), _("Seconds to spot a card"), times, _("Lower is quicker.")
        ),
        "right_trend": trend(
            _("Right coconuts"), _("Share on a right card"), shares, _("Higher is better."), percent=True
        ),
    }


def kind_line(rounds: list[Round]) -> str:
    """For the last screen of a match."""
    found = figures(rounds)
    return _cheer(found) if found.tries or found.bends else ""


def _summary(rounds: list[Round]) -> dict[str, Any]:
    found = figures(rounds)
    weakest = found.weakest
    to_watch = [weakest.limb] if weakest and weakest.close_enough < found.bends else []
    return {
        "figures": found,
        "cheer": _cheer(found),
        "tip": _tip(found, to_watch, rounds),
        "limbs": [(LIMB_NAMES[limb.limb], limb) for limb in found.limbs],
        "limbs_picture": _toy(REST, to_watch),
        "mix_ups": [_mix_up(*cards, times) for cards, times in found.mix_ups[:MOST_MIX_UPS]],
    }


def _cheer(found: Figures) -> str:
    if not found.tries and not found.bends:
        return _("There is no bend or coconut of yours to look at yet.")
    if found.tries and found.right == found.tries:
        return _("Sharp eyes! Every coconut found its card.")
    if found.bends and found.well_bent == found.bends:
        return _("Steady hands! Every monkey matched its card.")
    if found.right * 2 > found.tries:
        return _("Good spotting! Most of your coconuts found their card.")
    return _("The cards are made to look alike, so this is hard. Each match is practice.")


def _tip(found: Figures, to_watch: list[int], rounds: list[Round]) -> str:
    if to_watch and found.bends - found.well_bent >= found.tries - found.right:
        return str(LOOK_AGAIN[to_watch[0]])
    kept_off = sum(each.fault in ("own", "shared") for played in rounds for each in played.tries)
    if kept_off * 2 > found.tries - found.right:
        return _("Keep your coconuts off your own card, and off a card that several monkeys show.")
    if found.right < found.tries:
        return _("When a card looks right, check both arms and both legs before you drop your coconut.")
    return ""


def _mix_up(first: int, second: int, times: int) -> dict[str, Any]:
    limbs = [limb for limb in LIMBS if CARD_SHAPES[first][limb] != CARD_SHAPES[second][limb]]
    return {
        "cards": [{"card": card, "rings": _rings(CARDS[card], limbs)} for card in (first, second)],
        "limbs": [LIMB_NAMES[limb] for limb in limbs],
        "difference": DIFFER_IN[limbs[0], limbs[1]],
        "times": times,
    }


def _told(played: Round) -> dict[str, Any]:
    off = played.bend.limbs_off if played.bend else []
    return {
        "round": played,
        "toy": _toy(played.bend.pose, off) if played.bend else None,
        "limbs_off": [LIMB_NAMES[limb] for limb in off],
        "tries": [(each, round(each.took_ms / 1000, 1)) for each in played.tries],
    }


def _toy(pose: Pose, ringed: list[int]) -> dict[str, Any]:
    return {"drawing": mark_safe(monkey.toy(pose, 1, static(monkey.PARTS))), "rings": _rings(pose, ringed)}


def _rings(pose: Pose, limbs: list[int]) -> list[tuple[int, int]]:
    """The middle of each limb's lower half, to draw a ring around."""
    ends = [monkey.joints(pose, limb)[1:] for limb in limbs]
    return [(round((x1 + x2) / 2), round((y1 + y2) / 2)) for (x1, y1), (x2, y2) in ends]
