from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.pages import render_page_or_part
from accounts.players import viewer_of
from clubs.guards import club_visible, member_required
from clubs.models import Club
from leagues.models import Season
from leagues.views.common import is_member
from stats.fame.awards import OF_A_YEAR, RECORDS, Prize, awards
from stats.fame.deeds import Chronicle, chronicle_of, counted_results
from stats.fame.faces import faces_of
from stats.fame.forms import YearForm
from stats.honours import trophies_in

SEASONS_IN_SIGHT, HONOURS_IN_A_PORTRAIT = 6, 3
WINNERS_IN_A_CARD = 4  # a prize with more comes last, and takes a whole row


class Past:
    """A club's seasons and deeds in some span of time, as one viewer is shown them."""

    def __init__(self, request: HttpRequest, seasons: QuerySet[Season], chronicle: Chronicle) -> None:
        self.seasons = {season: won for season, won in trophies_in(seasons).items() if won}
        self.trophies = [trophy for won in self.seasons.values() for trophy in won]
        players = {*chronicle.deeds, *(trophy.player_id for trophy in self.trophies)}
        self.faces = faces_of(players, viewer_of(request), is_member(request))
        self.deeds = {
            pk: chronicle.deeds[pk]
            for pk, face in self.faces.items()
            if face.is_listed and pk in chronicle.deeds
        }

    def podiums(self) -> list[dict[str, Any]]:
        return [
            {"season": season, "places": [(trophy, self.faces[trophy.player_id]) for trophy in won]}
            for season, won in self.seasons.items()
        ]

    def awards(self, prizes: Sequence[Prize]) -> list[dict[str, Any]]:
        given = [
            award._asdict()
            | {
                "faces": [self.faces[pk] for pk in award.winners],
                "is_crowded": len(award.winners) > WINNERS_IN_A_CARD,
            }
            for award in awards(prizes, self.deeds)
        ]
        return sorted(given, key=lambda award: award["is_crowded"])


@heavy
@require_safe
@club_visible
def hall_of_fame(request: HttpRequest, club: Club) -> HttpResponse:
    past = Past(request, Season.objects.filter(league__club=club), chronicle_of(club))
    titles = Counter(trophy.player_id for trophy in past.trophies if trophy.is_title)
    trophies = Counter(trophy.player_id for trophy in past.trophies)
    careers = sorted(past.deeds, key=lambda pk: (titles[pk], trophies[pk], past.deeds[pk].wins), reverse=True)
    podiums = past.podiums()
    context = {
        "club": club,
        "champions": [(past.faces[pk], count) for pk, count in titles.most_common()],
        "records": past.awards(RECORDS),
        "podiums": podiums[:SEASONS_IN_SIGHT],
        "older_podiums": podiums[SEASONS_IN_SIGHT:],
        "careers": [(past.faces[pk], titles[pk], trophies[pk], past.deeds[pk]) for pk in careers],
    }
    return render(request, "stats/fame/hall.html", context)


@heavy
@require_safe
@member_required
def yearbook(request: HttpRequest, club: Club) -> HttpResponse:
    form = YearForm(request.GET, *_first_and_last_day(club))
    chronicle = chronicle_of(club, *form.days)
    past = Past(request, Season.objects.filter(league__club=club, ends_on__range=form.days), chronicle)
    given = past.awards(OF_A_YEAR)
    honours = _honours_by_player(past, given)
    context = {
        "club": club,
        "form": form,
        "chronicle": chronicle,
        "podiums": past.podiums()[::-1],
        "awards": given,
        "portraits": [
            (past.faces[pk], deeds, honours[pk][:HONOURS_IN_A_PORTRAIT]) for pk, deeds in past.deeds.items()
        ],
    }
    return render_page_or_part(request, "stats/fame/yearbook.html", "book", context)


def _first_and_last_day(club: Club) -> tuple[date, date]:
    days, today = counted_results(club).values_list("played_on", flat=True), timezone.localdate()
    return days.order_by("played_on").first() or today, days.order_by("-played_on").first() or today


def _honours_by_player(past: Past, given: Sequence[Mapping[str, Any]]) -> dict[int, list[str]]:
    honours: dict[int, list[str]] = defaultdict(list)
    for trophy in sorted(past.trophies, key=lambda trophy: trophy.worth):
        if trophy.name not in honours[trophy.player_id]:
            honours[trophy.player_id].append(trophy.name)
    for award in given:
        for pk in award["winners"]:
            honours[pk].append(award["name"])
    return honours
