"""The personal part of a match's last screen. The page fetches it, so no move waits for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from games.models import Match, Seat
from games.views.guards import at_the_ending
from stats.ending import Finisher, coaching_for, finishers_at, gains_of
from stats.ratings.changes import rating_changes

# Ratings are derived a moment after the result. The page asks again after each of these many seconds.
RATING_WAITS = {"0": 1, "1": 1, "2": 2, "3": 4, "4": 8}


@heavy
@require_safe
@never_cache
@at_the_ending
def ending(request: HttpRequest, match: Match, own: list[Seat]) -> HttpResponse:
    finishers = finishers_at(match, own)
    context = {
        "gains": [gains_of(finisher) for finisher in finishers],
        "coaching": coaching_for(finishers),
        **_ratings(match, finishers, "0"),
    }
    return render(request, "stats/ending/personal.html", context)


@require_safe
@never_cache
@at_the_ending
def ratings(request: HttpRequest, match: Match, own: list[Seat]) -> HttpResponse:
    context = _ratings(match, finishers_at(match, own), request.GET.get("asked", "0"))
    return render(request, "stats/ending/ratings.html", context)


def _ratings(match: Match, finishers: list[Finisher], asked: str) -> dict[str, object]:
    changes = rating_changes(finisher.placing for finisher in finishers)
    wait = RATING_WAITS.get(asked) if any(each.code == "pending" for each in changes.values()) else None
    return {
        "match": match,
        "several": len(finishers) > 1,
        "ratings": [
            (each, change) for each in finishers if (change := changes[each.placing.pk]).rating is not None
        ],
        "wait": wait,
        "asked": asked,
    }
