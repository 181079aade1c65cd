"""The 25 cards of Monkeys' Dance, and how a bent monkey is compared with them.

Stored matches are replayed against this deck, so a change to its angles or its order is a change of rules.
"""

from collections.abc import Iterable

# Eight directions on the screen in whole degrees, 0 pointing right and 90 down: upper arm and forearm on
# the screen's left, the same on its right, then thigh and shin on the left, and the same on the right.
Pose = tuple[int, ...]
Shape = tuple[int, int]

# The shapes as a limb on the screen's right makes them. The left limbs mirror them.
# All are multiples of 6, so that the keyboard reaches them exactly.
ARM_SHAPES: tuple[Shape, ...] = (
    (318, 300),  # hooray
    (18, 282),  # strongman
    (0, 0),  # aeroplane
    (348, 78),  # scarecrow
    (18, 150),  # hand on tummy
)
LEG_SHAPES: tuple[Shape, ...] = (
    (78, 78),  # standing
    (6, 78),  # stomp
    (12, 6),  # high kick
    (48, 138),  # ballet
    (72, 336),  # heel flick
)

# A card is four shape numbers: left arm, right arm, left leg, right leg.
# fmt: off
CARD_SHAPES: tuple[tuple[int, int, int, int], ...] = (
    (3, 2, 4, 4), (3, 1, 1, 4), (2, 2, 4, 0), (4, 3, 3, 3), (3, 0, 2, 1),
    (1, 4, 0, 0), (1, 3, 1, 4), (1, 1, 3, 3), (2, 4, 3, 2), (2, 1, 0, 1),
    (3, 3, 1, 2), (2, 3, 0, 0), (0, 0, 4, 2), (4, 4, 1, 3), (0, 0, 3, 0),
    (1, 2, 2, 4), (4, 1, 4, 1), (1, 0, 4, 1), (4, 2, 1, 0), (0, 1, 0, 3),
    (2, 0, 2, 2), (3, 4, 0, 2), (0, 4, 3, 4), (4, 3, 2, 1), (0, 2, 2, 3),
)
# fmt: on


def _mirrored(shape: Shape) -> Shape:
    return (180 - shape[0]) % 360, (180 - shape[1]) % 360


def _pose(left_arm: Shape, right_arm: Shape, left_leg: Shape, right_leg: Shape) -> Pose:
    return (*_mirrored(left_arm), *right_arm, *_mirrored(left_leg), *right_leg)


REST: Pose = _pose((36, 60), (36, 60), (72, 90), (72, 90))
CARDS: tuple[Pose, ...] = tuple(
    _pose(ARM_SHAPES[a], ARM_SHAPES[b], LEG_SHAPES[c], LEG_SHAPES[d]) for a, b, c, d in CARD_SHAPES
)


def angle_between(a: int, b: int) -> int:
    """The short way round from one direction to another, 0 to 180."""
    return abs((a - b + 180) % 360 - 180)


def errors(pose: Pose, card: int) -> tuple[int, ...]:
    """How far each of the eight segments is from the card's."""
    return tuple(angle_between(a, b) for a, b in zip(pose, CARDS[card], strict=True))


def matching_card(pose: Pose, cards: Iterable[int], tolerance: int) -> int | None:
    """The card that the pose matches. Below a tolerance of 30 there cannot be two."""
    return next((card for card in cards if max(errors(pose, card)) <= tolerance), None)


def nearest_card(pose: Pose, cards: Iterable[int]) -> int:
    """The card that the player most likely meant. A card that the pose matches is always the nearest."""

    def distance(card: int) -> tuple[int, int, int]:
        off = errors(pose, card)
        return sum(max(off[i : i + 2]) >= 30 for i in range(0, 8, 2)), sum(off), card

    return min(cards, key=distance)


def look_alikes(card: int) -> tuple[int, ...]:
    """The cards that differ from this one in just two limbs."""
    return tuple(
        other
        for other, shapes in enumerate(CARD_SHAPES)
        if sum(a != b for a, b in zip(shapes, CARD_SHAPES[card], strict=True)) == 2
    )
