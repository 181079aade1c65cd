"""What was made from a season's standings follows them when they are corrected."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.members import Refused
from leagues.actions.locking import changing_season
from leagues.actions.schedule import replan
from leagues.cups.seating import is_behind
from leagues.models import Round, Season
from leagues.promotions import due_moves
from leagues.standings import results_of


def follow_standings(season: Season) -> None:
    """The next swiss round, the final, a cup's next stage, or the next season's divisions.

    Call it outside a transaction. Tables that were changed by hand stay, and the organiser is asked.
    """
    if season.closed_at:
        _follow_promotions(season)
        return
    if season.is_cup:
        replan(season)
        return
    ahead = season.rounds.exclude(status=Round.Status.CLOSED).first()
    if not ahead or ahead.status != Round.Status.PLANNED:
        return
    if ahead.is_final or season.format == Season.Format.SWISS:
        with changing_season(season, even_if_closed=True):
            by_hand = _seated_by_hand(season).filter(pk=ahead.pk).update(seating=Round.Seating.OUTDATED)
        if not by_hand:
            replan(season, in_process=ahead.is_final)  # a final takes no search


def seat_next_stage(season: Season) -> None:
    """Of a cup, once its results allow. An online match tells no league, so the evening's page asks too."""
    if season.is_cup and not season.closed_at and is_behind(season):
        with suppress(Refused):  # it has just been closed
            replan(season)


def settle_promotions(season: Season, shown: Collection[str], move: bool) -> None:
    """The organiser's answer to `due_moves`, with the keys of those that they were shown."""
    with changing_season(season):
        moves = due_moves(season)
        if {each.key for each in moves} != set(shown):
            raise Refused(_("Who goes up and down has changed meanwhile. Look at it again."))
        for each in moves:
            each.entry.earned_division = each.division
            if move:
                each.entry.division = each.division
            each.entry.save(update_fields=["earned_division", "division"])
    if move:
        replan(season)


def _seated_by_hand(season: Season) -> QuerySet[Round]:
    return season.rounds.filter(status=Round.Status.PLANNED).exclude(seating=Round.Seating.PLANNER)


def _follow_promotions(last: Season) -> None:
    """The organiser is asked instead once play has begun, or if this would undo what they did by hand."""
    season = Season.objects.filter(previous=last).first()
    moves = due_moves(season) if season else []
    if not season or not moves or any(each.entry.division != each.entry.earned_division for each in moves):
        return
    if season.rounds.exclude(status=Round.Status.PLANNED).exists() or results_of(season).exists():
        return
    if not _seated_by_hand(season).exists():
        settle_promotions(season, [each.key for each in moves], move=True)
