"""How one table's places move its players' ratings. Plain Python."""

from collections.abc import Sequence
from functools import cache
from math import sqrt
from typing import Any

Skill = tuple[float, float]  # the estimate, mu, and its uncertainty, sigma

NEW: Skill = (25.0, 25 / 3)
PROVISIONAL_BELOW = 5  # matches
# The model adds up a duel with each opponent, so that eight seats would move a rating seven times as
# far as two. Dividing by the number of opponents to this power leaves 2.2 times.
DAMPING = 0.6


def points(mu: float) -> int:
    """The rating as pages show it. Everyone starts at 1000, and a first duel moves it by about 50."""
    return round(1000 + 20 * (mu - NEW[0]))


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    model = _model()
    # Sums of floats depend on their order, which must not hang on ids or on the order of typing.
    seats = sorted(zip(places, skills, range(len(skills)), strict=True))
    teams = _Teams([model.rating(*skill)] for _, skill, _ in seats)
    rated = model.rate(teams, ranks=[place for place, _, _ in seats])
    weight = (len(skills) - 1) ** -DAMPING
    after = list(skills)
    for (_, (mu, sigma), index), (new,) in zip(seats, rated, strict=True):
        variance = sigma**2 + weight * (new.sigma**2 - sigma**2)
        after[index] = round(mu + weight * (new.mu - mu), 9), round(sqrt(variance), 9)
    return after


class _Teams(list[Any]):
    """openskill copies what it is given, which is half of its time. These are made for the one call."""

    def __deepcopy__(self, memo: object) -> "_Teams":
        return self


@cache
def _model() -> Any:
    from openskill.models import BradleyTerryFull  # 4 MB that a process which rates nothing is spared

    # With ties, the default model can give a lower place the larger gain.
    return BradleyTerryFull()
