"""Standings, derived from results each time that they are asked for. See also `summaries`."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.sorting import name_order
from games.models import Placing, Result
from games.models.results import ResultQuerySet
from leagues import variants
from leagues.cups.bracket import bracket_of
from leagues.cups.ranks import rank_by_bracket
from leagues.models import Adjustment, Attendance, Entry, Fixture, Round, Season
from leagues.ranking import Finish, Method, Score, Standing, mark_moves, rank

Tables = dict[int, list[Finish]]
RESULT_ID = Coalesce("result", "match__result")  # of a fixture, real or online


def results_of(season: Season) -> ResultQuerySet:
    """With the void ones and the final's. Narrow it with `visible_to` before showing it."""
    of_fixtures = (
        Fixture.objects.filter(round__season=season).annotate(outcome_id=RESULT_ID).values("outcome_id")
    )
    if season.format != Season.Format.OPEN:
        return Result.objects.filter(pk__in=of_fixtures)
    in_dates = Result.objects.filter(_counts_in_open(season)).values("pk")
    return Result.objects.filter(pk__in=in_dates.union(of_fixtures.order_by()))


def seasons_counting(results: Sequence[Result]) -> dict[int, list[Season]]:
    """For each result's id, the seasons that it belongs to. In two queries."""
    ids = [result.pk for result in results]
    matches = [result.match_id for result in results if result.match_id]
    fixtures = Fixture.objects.filter(Q(result__in=ids) | Q(match__in=matches))
    season_of = list(fixtures.annotate(outcome_id=RESULT_ID).values_list("outcome_id", "round__season"))
    is_open = Q(format=Season.Format.OPEN, league__club__in={result.club_id for result in results})
    wanted = Season.objects.filter(is_open | Q(pk__in={season_id for _, season_id in season_of}))
    seasons = wanted.select_related("league__club").in_bulk()
    found: dict[int, list[Season]] = {pk: [] for pk in ids}
    for result_id, season_id in season_of:
        found[result_id].append(seasons[season_id])
    for season in (each for each in seasons.values() if each.format == Season.Format.OPEN):
        played_as = variants.played_as(season.league.rotation)
        for result in results:
            if (
                result.club_id == season.league.club_id
                and season.starts_on <= result.played_on <= season.ends_on
                and (result.game, result.variant) in played_as
                and not (season.closed_at and season.closed_at < result.played_at)
                and result.rated
                and not result.with_bots
                and season not in found[result.pk]
            ):
                found[result.pk].append(season)
    return found


def standings(season: Season) -> list[Standing]:
    """The top division first, each in order of rank."""
    return standings_of([season])[season.pk]


def standings_of(seasons: Sequence[Season]) -> dict[int, list[Standing]]:
    """By the seasons' ids. Five queries, one more for each open season, and a few for each cup."""
    rows = _rows(seasons)
    tables: dict[int, Tables] = defaultdict(dict)
    finals: dict[int, Tables] = defaultdict(dict)
    fixtures = Fixture.objects.filter(round__season__in=seasons).annotate(outcome_id=RESULT_ID)
    played = _tables(fixtures.values("outcome_id"))
    for season_id, is_final, result_id in fixtures.values_list(
        "round__season", "round__is_final", "outcome_id"
    ):
        if result_id in played:
            (finals if is_final else tables)[season_id][result_id] = played[result_id]

    ranked = {}
    for season in seasons:
        counted, final = tables[season.pk], finals[season.pk]
        if season.format == Season.Format.OPEN:
            counted = _tables(Result.objects.filter(_counts_in_open(season)).exclude(pk__in=final))
        ranked[season.pk] = rank(
            list(rows[season.pk].values()),
            counted,
            Method(season.points_rule, season.ranking, season.counted, not season.waiting_is_a_bye),
            [finish for table in final.values() for finish in table],
        )
        if season.is_cup:
            ranked[season.pk] = rank_by_bracket(ranked[season.pk], bracket_of(season))
        mark_moves(ranked[season.pk], season.divisions, season.moving)
    return ranked


def _counts_in_open(season: Season) -> Q:
    in_league = Q()
    for game, variant in variants.played_as(season.league.rotation):
        in_league |= Q(game=game, variant=variant)
    if season.closed_at:  # or a match later that day could move the title
        in_league &= Q(played_at__lte=season.closed_at)
    days = (season.starts_on, season.ends_on)
    return in_league & Q(club=season.league.club_id, played_on__range=days, rated=True, with_bots=False)


def _tables(results: QuerySet) -> Tables:
    tables = defaultdict(list)
    placings = Placing.objects.filter(result__in=results, result__void=False).order_by()
    for result_id, player, place, won in placings.values_list("result", "player", "place", "won"):
        tables[result_id].append(Finish(player, place, won))
    return dict(tables)


def _rows(seasons: Sequence[Season]) -> dict[int, dict[int, Standing]]:
    """Each season's entrants by name, with all that does not come from a result."""
    rows: dict[int, dict[int, Standing]] = {season.pk: {} for season in seasons}
    entries = Entry.objects.filter(season__in=seasons).select_related("player")
    entries = entries.defer("player__created_at", "player__access_changed_at")
    for entry in sorted(entries, key=lambda entry: (name_order(entry.player.name), entry.pk)):
        rows[entry.season_id][entry.player_id] = Standing(
            entry.player_id, entry.player, entry.division, entry.withdrawn
        )

    for_bye = {
        season.pk: season.points_rule.bye(season.table_size) for season in seasons if season.waiting_is_a_bye
    }
    unplayed = Attendance.objects.filter(
        round__season__in=seasons,
        round__is_final=False,
        round__status__in=[Round.Status.BEGUN, Round.Status.CLOSED],
        status__in=[Attendance.Status.BYE, Attendance.Status.NO_SHOW],
    )
    for season_id, player, status, number in unplayed.values_list(
        "round__season", "player", "status", "round__number"
    ):
        if not (row := rows[season_id].get(player)):
            continue
        if status == Attendance.Status.NO_SHOW:
            row.scores.append(Score(status, number, Fraction(0)))
        elif season_id in for_bye:
            row.scores.append(Score(status, number, for_bye[season_id]))
        else:
            row.waits += 1

    for adjustment in Adjustment.objects.filter(season__in=seasons):
        if row := rows[adjustment.season_id].get(adjustment.player_id):
            row.adjustment += Fraction(adjustment.points)
    return rows
