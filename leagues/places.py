"""How places and scores bear on each other."""

from collections.abc import Sequence
from itertools import permutations

from games.models import Placing


def places_by_score(placings: Sequence[Placing], scores: Sequence[int]) -> list[int]:
    """The places that new scores give. Whoever left stays last, and a tie that was broken stays broken."""

    def merit(placing: Placing, score: int) -> tuple[int, int]:
        if placing.abandoned:
            return -1, -placing.place
        scores_before = {other.score for other, new in zip(placings, scores, strict=True) if new == score}
        return score, (-placing.place if len(scores_before) == 1 else placing.won)

    merits = [merit(placing, score) for placing, score in zip(placings, scores, strict=True)]
    return [1 + sum(other > each for other in merits) for each in merits]


def follow_their_scores(placings: Sequence[Placing]) -> bool:
    """False where a person or an imported file has placed the players otherwise than their scores would."""
    scores = [placing.score for placing in placings if placing.score is not None]
    if len(scores) < len(placings):
        return True
    return places_by_score(placings, scores) == [placing.place for placing in placings]


def out_of_order(placings: Sequence[Placing]) -> tuple[Placing, Placing] | None:
    """Someone who stands behind another with a lower score, and that other."""
    scored = [placing for placing in placings if placing.score is not None and not placing.abandoned]
    for behind, ahead in permutations(scored, 2):
        if behind.place > ahead.place and (behind.score or 0) > (ahead.score or 0):
            return behind, ahead
    return None
