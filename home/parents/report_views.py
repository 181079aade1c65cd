"""An organiser's view of all children in a term: as one grid, and as a report each to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.guards import in_club_language, organiser_required
from clubs.members import members_of
from clubs.models import Club, Membership
from home.parents.reports import Overview, overviews_of, reports_on
from home.parents.terms import Term, chosen, terms_of

MOST_DAYS = 15  # as columns. The count beside them is of the whole term.


@require_safe
@organiser_required
def grid(request: HttpRequest, club: Club) -> HttpResponse:
    terms = terms_of(club)
    term = chosen(terms, request.GET.get("season"))
    found = _overviews(club, term)
    days = sorted({day for row in found for day in row.presence.marks}, reverse=True)[:MOST_DAYS]
    context = {
        "club": club,
        "terms": terms,
        "term": term,
        "days": days,
        "anyone_trains": any(row.training for row in found),
        "rows": [(row, [row.presence.marks.get(day) for day in days]) for row in found],
    }
    return render(request, "parents/grid.html", context)


@require_safe
@organiser_required
@in_club_language
def reports(request: HttpRequest, club: Club) -> HttpResponse:
    term = chosen(terms_of(club), request.GET.get("season"))
    found = _overviews(club, term, request.GET.get("player"))
    context = {"club": club, "term": term, "reports": reports_on(club, found, term)}
    return render(request, "parents/reports.html", context)


def _overviews(club: Club, term: Term, player_id: str | None = None) -> list[Overview]:
    """On one member, or on all. Those who run the club are among all only if they play in its leagues."""
    members = [each for each in members_of(club) if player_id in (None, str(each.player_id))]
    found = overviews_of(club, [each.player for each in members], term)
    return [
        row
        for member, row in zip(members, found, strict=True)
        if player_id or member.role == Membership.Role.MEMBER or row.presence.evenings
    ]
