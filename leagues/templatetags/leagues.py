from fractions import Fraction
from typing import Any

from django import template

from accounts.languages import with_decimal_mark
from accounts.models import Player
from accounts.players import viewer_of
from clubs.access import shown_name
from clubs.models import Club
from leagues.models import Report, Round, Season
from leagues.night import next_fixtures
from leagues.points import net, shown
from leagues.promotions import due_moves

register = template.Library()
register.filter(net)
register.filter(with_decimal_mark)


@register.filter
def points(value: Fraction) -> str:
    return shown(value)


@register.filter
def span(fewest_and_most: tuple[int, int]) -> str:
    return "–".join(str(number) for number in sorted(set(fewest_and_most)))


@register.filter
def named(player: Player, club_role: str | None) -> str:
    return shown_name(player, to_member=club_role is not None)


@register.inclusion_tag("leagues/next_fixtures.html", takes_context=True)
def my_next_fixtures(context: template.RequestContext) -> dict[str, Any]:
    viewer = viewer_of(context.request)
    # Guests and families are in no league, and the queries behind this are the front page's longest.
    if not viewer or not viewer.attendances.exists():
        return {"attendances": [], "viewer": None}
    return {"attendances": next_fixtures(viewer), "viewer": viewer, "request": context.request}


@register.inclusion_tag("leagues/club_seasons.html", takes_context=True)
def club_seasons(context: template.RequestContext, club: Club) -> dict[str, Any]:
    """The seasons under way, each with its next round. For a page behind one of the clubs' guards."""
    seasons = Season.objects.filter(league__club=club, closed_at=None).select_related("league__club")
    ahead = Round.objects.filter(season__in=seasons).exclude(status=Round.Status.CLOSED).order_by("-number")
    next_round = {each.season_id: each for each in ahead}
    return {
        "request": context.request,
        "club": club,
        "seasons": [(season, next_round.get(season.pk)) for season in seasons],
        "reports": club.reports.filter(status=Report.Status.WAITING).count(),
    }


@register.inclusion_tag("leagues/parts/promotions.html", takes_context=True)
def promotions_to_follow(context: template.RequestContext, season: Season) -> dict[str, Any]:
    """For an organiser, on the pages of a corrected season and of the one after it."""
    if season.divisions == 1 or not vars(context.request)["is_organiser"]:
        return {}
    later = getattr(season, "following", None) if season.closed_at else season
    return {"club": season.club, "season": later, "moves": due_moves(later) if later else []}


@register.inclusion_tag("leagues/parts/outdated_tables.html", takes_context=True)
def tables_to_follow(context: template.RequestContext, season: Season) -> dict[str, Any]:
    """For an organiser: the round that did not follow a correction, since they had moved someone in it."""
    if not vars(context.request)["is_organiser"]:
        return {}
    outdated = season.rounds.filter(status=Round.Status.PLANNED, seating=Round.Seating.OUTDATED)
    return {"club": season.club, "round": outdated.first()}
