"""The read-only API. Each docstring is shown on the reference page."""

from typing import Any, TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Path, Query
from ninja.errors import HttpError

from clubs.access import clubs_of
from clubs.models import Club
from games.models import Result
from leagues.standings import standings as standings_of
from leagues.timetable import timetable_of
from stats.api import answers
from stats.api.callers import Caller, ClubTokenIfAny, caller_of
from stats.api.questions import BoardQuestion, InClub, MatchQuestion
from stats.boards import Board, page_of
from stats.history.documents import MatchDocument, MatchResult, match_document, match_result, player_name
from stats.history.filters import NEWEST_FIRST, Filters
from stats.history.naming import Names
from stats.history.record import everyone_in, finished_match
from stats.history.rows import with_placings
from stats.models import Tally

M = TypeVar("M", bound=Model)

MOST_TO_SORT = 5000

DESCRIPTION = """Read players, matches, standings and leaderboards as JSON. Nothing can be changed from here.

Without a token you get what the pages show you. A child whose account a club made has no name and no id \
outside that club.

An organiser can make a token on the club's pages. Send it as "Authorization: Bearer TOKEN" to read all of \
that club's data, and no other.

An error has a "detail" that names the cause: 401 for a wrong token, 404 for what is absent or not yours \
to see, 422 for a wrong parameter, and 429 past 600 requests a minute."""


class Api(NinjaAPI):
    def create_response(self, request: HttpRequest, data: Any, **kwargs: Any) -> HttpResponse:
        response = super().create_response(request, data, **kwargs)
        # Any site's script may read what is public: with "*", browsers withhold an answer that used cookies.
        response["Access-Control-Allow-Origin"] = "*"
        response["Cache-Control"] = "private, no-cache"
        return response


api = Api(
    title="Monkey League",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    docs_url=None,  # its page needs a CDN, or fails accessibility checks
    auth=ClubTokenIfAny(),
)


def route(path: str, name: str, summary: str, answer: type) -> Any:
    optional_token: dict[str, Any] = {"security": [{}]}
    return api.get(
        path, response=answer, url_name=name, operation_id=name, summary=summary, openapi_extra=optional_token
    )


@route("/players", "players", "Players", answers.PlayerPage)
def players(request: HttpRequest, asked: Query[InClub]) -> answers.PlayerPage:
    """Those who have a result that you can see, by id. Guests and bots are not listed."""
    caller = caller_of(request)
    found = caller.players(_club(caller, asked.club)).order_by("pk")
    page = list(found[asked.span])
    names = caller.names(page)
    return answers.PlayerPage(count=found.count(), items=[player_name(each, names) for each in page])


@route("/players/{int:id}", "player", "One player", answers.PlayerRecords)
def player(request: HttpRequest, id: Path[int]) -> answers.PlayerRecords:
    """With ratings and win rates, on the site and in each club that you can see."""
    caller = caller_of(request)
    found = _one(caller.players(), "player", pk=id)
    on_site = found.kind == found.Kind.PERSON and not caller.token_club
    scopes = Q(club__in=caller.clubs) | (Q(club=None) if on_site else Q())
    tallies = Tally.objects.filter(scopes, player=found, period="", matches__gt=0).select_related("club")
    in_order = sorted(tallies, key=lambda tally: (tally.club_id or 0, tally.game, tally.variant))
    records = [answers.Record.of(tally) for tally in in_order]
    return answers.PlayerRecords(id=found.pk, name=found.name, bot=None, records=records)


@route("/matches", "matches", "Matches", answers.MatchPage)
def matches(request: HttpRequest, asked: Query[MatchQuestion]) -> answers.MatchPage:
    """Finished matches, online and in person, the newest first."""
    caller = caller_of(request)
    _club(caller, asked.club)
    for pk in filter(None, (asked.player, asked.opponent)):
        _one(caller.players(), "player", pk=pk)
    season = _one(caller.seasons, "season", pk=asked.season) if asked.season else None
    filters = Filters(**asked.model_dump(exclude={"page", "size", "season"}), season=season)
    found = filters.narrow(caller.results)
    count = found.count()
    if count > MOST_TO_SORT:  # put this way, SQLite walks the index of dates and stops when the page is full
        found = Result.objects.filter(Exists(found.filter(pk=OuterRef("pk"))))
    page = list(with_placings(found).order_by(*NEWEST_FIRST)[asked.span])
    names = _names_in(caller, *page)
    return answers.MatchPage(count=count, items=[match_result(result, names) for result in page])


@route("/matches/{int:id}", "match", "One match", MatchResult)
def match(request: HttpRequest, id: Path[int]) -> MatchResult:
    """Its places. The id is the one in the address of its result."""
    caller = caller_of(request)
    result = _one(with_placings(caller.results), "match", pk=id)
    return match_result(result, _names_in(caller, result))


@route("/matches/{int:id}/moves", "moves", "A match's moves", MatchDocument)
def moves(request: HttpRequest, id: Path[int]) -> MatchDocument:
    """All that is needed to replay a finished online match. The same as its download."""
    caller = caller_of(request)
    result = _one(with_placings(caller.results), "match", pk=id)
    played = finished_match(result)
    if played is None:
        raise HttpError(404, "This match has no recorded moves.")
    return match_document(result, played, caller.names(everyone_in(result, played)))


@route("/seasons", "seasons", "Seasons", answers.SeasonPage)
def seasons(request: HttpRequest, asked: Query[InClub]) -> answers.SeasonPage:
    """Of the clubs that you can see, the newest first."""
    caller = caller_of(request)
    club = _club(caller, asked.club)
    found = caller.seasons.filter(league__club=club) if club else caller.seasons
    return answers.SeasonPage(count=found.count(), items=list(map(answers.SeasonFacts.of, found[asked.span])))


@route("/seasons/{int:id}/standings", "standings", "A season's standings", answers.Standings)
def standings(request: HttpRequest, id: Path[int]) -> answers.Standings:
    """The top division first, each in order of rank."""
    caller = caller_of(request)
    season = _one(caller.seasons, "season", pk=id)
    rows = standings_of(season)
    names = caller.names(row.player for row in rows)
    return answers.Standings(
        season=answers.SeasonFacts.of(season), rows=[answers.StandingRow.of(row, names) for row in rows]
    )


@route("/seasons/{int:id}/rounds", "rounds", "A season's evenings and tables", answers.Rounds)
def rounds(request: HttpRequest, id: Path[int]) -> answers.Rounds:
    """Each sitting of each evening, or of a cup. It says who will be where, so it is for the club alone."""
    caller = caller_of(request)
    own_clubs = [caller.token_club] if caller.token_club else clubs_of(caller.viewer)
    season = _one(caller.seasons.filter(league__club__in=own_clubs), "season", pk=id)
    sittings = timetable_of(season)
    groups = (
        group for each in sittings for group in (each.without_a_seat, *(t.players for t in each.tables))
    )
    names = caller.names(player for group in groups for player in group)
    return answers.Rounds(
        season=answers.SeasonFacts.of(season),
        rounds=[answers.RoundFacts.of(each, names) for each in sittings],
    )


@route("/leaderboard", "leaderboard", "A leaderboard", answers.BoardPage)
def leaderboard(request: HttpRequest, asked: Query[BoardQuestion]) -> answers.BoardPage:
    """Of the site, a club or a season. With a token, that of its club."""
    caller = caller_of(request)
    seasons = caller.seasons.filter(league__club__slug=asked.club) if asked.club else caller.seasons
    season = _one(seasons, "season", pk=asked.season) if asked.season else None
    club = season.club if season else _club(caller, asked.club) or caller.token_club
    board = Board(asked.game, asked.variant or "", club, season, asked.period, asked.by, asked.bots)
    found = page_of(board, caller.viewer, asked.page, asked.size, as_member=caller.token_club is not None)
    rows = found.rows if found.page.number == asked.page else []
    return answers.BoardPage(count=found.page.paginator.count, items=list(map(answers.BoardRow.of, rows)))


def _one(found: QuerySet[M], what: str, **lookup: Any) -> M:
    """What may not be seen gets the same answer as what does not exist."""
    one = found.filter(**lookup).first()
    if one is None:
        raise HttpError(404, f"There is no such {what}, or it is not yours to see.")
    return one


def _club(caller: Caller, slug: str | None) -> Club | None:
    return _one(caller.clubs, "club", slug=slug) if slug else None


def _names_in(caller: Caller, *results: Result) -> Names:
    return caller.names(placing.player for result in results for placing in result.placings.all())
