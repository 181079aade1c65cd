"""A season's race for points."""

from collections.abc import Sequence
from datetime import timedelta
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.access import shown_name
from leagues.models import Fixture, Season
from leagues.points import mean, total
from leagues.ranking import Score, Standing
from leagues.standings import RESULT_ID, results_of, standings
from stats.charts.drawing import MOST_SERIES
from stats.charts.kinds import Chart, line_chart, thinned


def race_charts(season: Season, viewer: Player | None, inside: bool) -> list[Chart]:
    """One for each division: its leaders, and the viewer."""
    rows, times = standings(season), _times_of_results(season)
    evenings = dict(season.rounds.values_list("number", "evening"))
    x_name = _("Evening") if season.has_stations else _("Round")
    is_open = season.format == Season.Format.OPEN
    charts = []
    for division in range(1, season.divisions + 1):
        racers = [row for row in rows if row.division == division and row.rank and row.scores]
        own = [row for row in racers[MOST_SERIES:] if row.player == viewer]
        racers = racers[: MOST_SERIES - len(own)] + own
        timed = [[(_time_of(score, times, evenings), score.points) for score in row.scores] for row in racers]
        moments = thinned(sorted({time for scores in timed for time, _points in scores}))
        lines = [
            (shown_name(row.player, inside or row.player == viewer), _line(season, row, scores, moments))
            for row, scores in zip(racers, timed, strict=True)
        ]
        title = _("The race for points") if season.divisions == 1 else _("The race in division %d") % division
        note = _("The leaders' points as the standings count them.")
        if any(row.adjustment for row in racers):
            note += " " + _("Points given or taken by hand come in at the end.")
        empty = _("The race begins with the season's first result.")
        charts.append(
            line_chart(title, lines, _("Day") if is_open else x_name, _("Points"), empty, note=note)
        )
    return charts


def _times_of_results(season: Season) -> dict[int, Any]:
    """Each result's day in an open season, and else its evening."""
    if season.format == Season.Format.OPEN:
        return dict(results_of(season).values_list("pk", "played_on"))
    fixtures: QuerySet[Any] = Fixture.objects.filter(round__season=season).annotate(outcome_id=RESULT_ID)
    return dict(fixtures.values_list("outcome_id", "round__evening"))


def _time_of(score: Score, times: dict[int, Any], evenings: dict[int, int]) -> Any:
    return times[score.source] if score.kind == "match" else evenings[score.source]


def _line(
    season: Season, row: Standing, scores: Sequence[tuple[Any, Fraction]], moments: Sequence[Any]
) -> list[tuple[Any, Fraction]]:
    start = moments[0] - timedelta(days=1) if season.format == Season.Format.OPEN else 0
    line = [(start, Fraction(0))]
    for moment in moments[:-1]:
        so_far = [points for time, points in scores if time <= moment]
        if season.ranking == Season.Ranking.BEST:
            so_far = sorted(so_far, key=float, reverse=True)[: season.counted]
        line.append((moment, mean(so_far) if season.ranking == Season.Ranking.MEAN else total(so_far)))
    return [*line, (moments[-1], row.points)]
