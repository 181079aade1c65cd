"""The order in which one day's results were played. Ratings follow it."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club
from games import results
from games.models import Result
from games.models.results import ResultQuerySet


def results_on(club: Club, day: date) -> ResultQuerySet:
    return Result.objects.filter(club=club, played_on=day).in_order_played()


def reorder(
    club: Club, day: date, positions: Mapping[int, int], by: Player | None, reason: str, seen: Sequence[int]
) -> None:
    """`positions` has a number from 1 for the id of each result that moves. The others keep their order.

    `seen` has the ids of the day's results, in the order that the organiser was shown.
    """
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        stored = list(results_on(club, day).select_for_update())
        if [result.pk for result in stored] != list(seen):
            raise Refused(_("Not saved yet: this day's results changed while your page was open."))
        if len(set(positions.values())) < len(positions):
            raise Refused(_("Two results cannot move to the same number."))
        moving = sorted(
            (each for each in stored if each.pk in positions), key=lambda each: positions[each.pk]
        )
        if any(result.online for result in moving):
            raise Refused(_("An online match keeps its time. Move the real tables around it."))
        wanted = [result for result in stored if result.pk not in positions]
        for result in moving:
            wanted.insert(positions[result.pk] - 1, result)
        if wanted == stored:
            raise Refused(_("Nothing was changed."))
        results.reorder(stored, wanted, moving, by, reason)
