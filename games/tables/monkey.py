"""Draws a monkey in a pose, as SVG for a box of 200 by 200 around its belly.

The rigid parts are in static/art/monkey-parts.svg. Each limb carries its own measures as data attributes,
so static/js/dance/monkey.js can bend a drawn monkey without a second copy of them.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin

from games.rules.dance.deck import Pose

VIEW_BOX = "-100 -100 200 200"
PARTS = "art/monkey-parts.svg"
OUTLINE = "#33190b"
KING_FUR = "#8a4a1c"
# How much of each segment, next to the elbow or knee, is a curve. This makes a limb look like rubber.
RUBBER = 0.45

Point = tuple[float, float]


@dataclass(frozen=True)
class Limb:
    root: Point
    length: int  # of each of its two segments
    tip: str
    flip: int  # -1 mirrors the hand or foot


LIMBS = (
    Limb((-18, -22), 32, "hand", -1),
    Limb((18, -22), 32, "hand", 1),
    Limb((-14, 27), 31, "foot", -1),
    Limb((14, 27), 31, "foot", 1),
)


@dataclass(frozen=True)
class Team:
    """A seat's colour, and the symbol that says the same to those who cannot tell colours apart."""

    colour: str
    symbol: str


TEAMS = (
    Team("#e5383b", "heart"),
    Team("#2b7fe0", "drop"),
    Team("#f5b400", "star"),
    Team("#a04fd6", "square"),
)


def _step(start: Point, angle: int, length: float) -> Point:
    return start[0] + length * cos(radians(angle)), start[1] + length * sin(radians(angle))


def _xy(point: Point) -> str:
    return f"{round(point[0], 1) + 0:g} {round(point[1], 1) + 0:g}"


def joints(pose: Pose, index: int) -> tuple[Point, Point, Point]:
    """The shoulder, elbow and wrist of a limb, or its hip, knee and ankle."""
    limb = LIMBS[index]
    middle = _step(limb.root, pose[2 * index], limb.length)
    return limb.root, middle, _step(middle, pose[2 * index + 1], limb.length)


def limb_path(pose: Pose, index: int) -> str:
    root, middle, end = joints(pose, index)
    curve = LIMBS[index].length * RUBBER
    before, after = _step(middle, pose[2 * index], -curve), _step(middle, pose[2 * index + 1], curve)
    return f"M{_xy(root)}L{_xy(before)}Q{_xy(middle)} {_xy(after)}L{_xy(end)}"


@lru_cache(maxsize=64)  # a pose is drawn at the reveal, and soon again with another face
def _limb(pose: Pose, index: int, parts: str, striped: bool) -> str:
    limb, path = LIMBS[index], limb_path(pose, index)
    place = f"translate({_xy(joints(pose, index)[2])}) rotate({pose[2 * index + 1]}) scale(1 {limb.flip})"
    stripes = f'<path d="{path}" stroke="#fff" stroke-dasharray="2.5 6" opacity=".5"/>' if striped else ""
    return (
        f'<g data-limb="{index}" data-measures="{_xy(limb.root)} {limb.length} {limb.flip} {RUBBER}" '
        f'fill="none" stroke-width="9"><path d="{path}" stroke="{OUTLINE}" stroke-width="14"/>'
        f'<path d="{path}" stroke="currentColor" stroke-linecap="round"/>{stripes}'
        f'<use href="{parts}#{limb.tip}" transform="{place}"/></g>'
    )


def _figure(pose: Pose, parts: str, fur: str, chest: str, face: str, hat: str, striped: bool) -> str:
    """The arms lie on top, so that no bend can hide them."""
    left_arm, right_arm, *legs = (_limb(pose, index, parts, striped) for index in range(4))
    return (
        f'<g color="{fur}" data-pose="{" ".join(map(str, pose))}"><use href="{parts}#tail"/>{"".join(legs)}'
        f'<use href="{parts}#torso"/>{chest}<use href="{parts}#head"/><use href="{parts}#{hat}"/>'
        f'<use data-mood="" href="{parts}#face-{face}"/>{left_arm}{right_arm}</g>'
    )


def _symbol(team: Team, parts: str, look: str) -> str:
    outline = f'stroke="{OUTLINE}" stroke-width="1.5" stroke-linejoin="round"'
    return f'<use href="{parts}#{team.symbol}" {look} {outline}/>'


def king(pose: Pose, parts: str = "") -> str:
    """The monkey king of the cards. `parts` is the address of the parts' file, if they are in another."""
    return _figure(
        pose, parts, KING_FUR, f'<use href="{parts}#royal-collar"/>', "grin", "crown", striped=False
    )


def toy(pose: Pose, seat: int, parts: str = "", face: str = "smile", crowned: bool = False) -> str:
    """A player's bendable monkey. Its face is one of smile, grin, ooh, aah and oops."""
    team = TEAMS[seat]
    chest = _symbol(team, parts, 'y="9" fill="currentColor"')
    return _figure(pose, parts, team.colour, chest, face, "crown" if crowned else "tuft", striped=True)


def hiding(seat: int, parts: str = "", singing: bool = False) -> str:
    """A player's monkey behind a bush, which shows nothing of its pose."""
    team = TEAMS[seat]
    symbol = _symbol(team, parts, 'fill="currentColor" transform="translate(0 56) scale(1.7)"')
    notes = f'<use class="notes" href="{parts}#notes"/>' if singing else ""
    return (
        f'<g color="{team.colour}"><g class="peeper"><g transform="translate(0 52) scale(1.5)">'
        f'<use href="{parts}#head"/><use href="{parts}#tuft"/>'
        f'<use data-mood="" href="{parts}#face-{"ooh" if singing else "smile"}"/></g></g>'
        f'<use href="{parts}#bush"/>{symbol}{notes}</g>'
    )


def coconut(seat: int, parts: str = "") -> str:
    """A coconut in a seat's colour, for a box of 40 by 40 around its middle."""
    team = TEAMS[seat]
    symbol = _symbol(team, parts, 'fill="#fff" transform="scale(.9)"')
    return f'<use href="{parts}#coconut" color="{team.colour}"/>{symbol}'
