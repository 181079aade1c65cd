"""A table's places, from whatever the file tells: places, winners, scores, or several of them."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from leagues.files.plays import Seat, shared_places
from leagues.files.report import Report

PLACES, SCORES = "places", "scores"
HIGHEST, LOWEST = "highest", "lowest"


def winners_first(won: Sequence[bool | None], *orders: Sequence[float | None]) -> list[int]:
    """The others follow in the first of the orders that has them all, lowest first. Else they share."""
    for order in (*orders, [0] * len(won)):
        ranks = [float("-inf") if has_won else rank for has_won, rank in zip(won, order, strict=True)]
        if None not in ranks:
            break
    return shared_places([rank or 0 for rank in ranks])


def placed(seats: list[Seat], won: list[bool | None], report: Report) -> list[Seat]:
    """The seats of a sheet's table. A place of 0 is not given, or could not be read."""
    given = [seat.place for seat in seats]
    has_scores = all(seat.score is not None for seat in seats)
    if any(given):
        places = _as_given(seats, won, report)
    elif any(won) or has_scores:
        places = winners_first(won, _by_score(seats, report))
        won = [bool(has_won) for has_won in won] if any(won) else [None] * len(seats)
    else:
        report.fault(seats[0].row, _("Nothing says who won: it needs places, a winner, or everyone's score."))
        return seats
    if has_scores and not report.is_export and _disagree(seats, places, report):
        text = _(
            "The scores give another order than the places or the winner. Which count, wherever they differ?"
        )
        choices = {PLACES: _("The places and the winner"), SCORES: _("The scores")}
        if report.ask("places", "", seats[0].row, text, choices) == SCORES:
            won = [None] * len(seats)
            places = winners_first(won, _by_score(seats, report))
    return [
        replace(seat, place=place, won=place == 1 and not seat.abandoned if has_won is None else has_won)
        for seat, place, has_won in zip(seats, places, won, strict=True)
    ]


def _as_given(seats: list[Seat], won: list[bool | None], report: Report) -> list[int]:
    """Both 1, 2, 2, 4 and 1, 2, 2, 3 are understood. Any other gap suggests that a row is missing."""
    given = [seat.place for seat in seats]
    places = shared_places(given)
    if all(given) and given != places and set(given) != set(range(1, len(set(given)) + 1)):
        message = _("The places at this table are %s. Is a player missing, or a place mistyped?")
        report.fault(seats[0].row, message % ", ".join(map(str, sorted(given))))
    for seat, place, has_won in zip(seats, places, won, strict=True):
        if has_won and place > 1 and all(given):
            report.fault(seat.row, _("A winner must have place 1."))
    return places


def _by_score(seats: list[Seat], report: Report) -> list[float | None]:
    if all(seat.score is None for seat in seats):
        return [None] * len(seats)
    choices = {HIGHEST: _("The highest"), LOWEST: _("The lowest")}
    sign = 1 if report.ask("wins", "", None, _("Which score wins?"), choices, HIGHEST) == LOWEST else -1
    return [None if seat.score is None else sign * seat.score for seat in seats]


def _disagree(seats: list[Seat], places: list[int], report: Report) -> bool:
    """Someone is ahead of a player with a better score. Whoever gave up is last with any score."""
    ranks = _by_score(seats, report)
    stayed = [
        (place, rank or 0)
        for seat, place, rank in zip(seats, places, ranks, strict=True)
        if not seat.abandoned
    ]
    return any(place < other and rank > other_rank for place, rank in stayed for other, other_rank in stayed)
