"""A season's rounds, and the planner's tables in those that have not begun."""

import random
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice

from accounts.turns import stepping_aside
from leagues import planning, variants
from leagues.actions.evening_plans import RoomPlanner
from leagues.actions.locking import changing_season
from leagues.actions.plan_errors import not_planned
from leagues.actions.store_round import store_round
from leagues.cups.seating import seat_cup
from leagues.models import Attendance, Round, Season
from leagues.planning.request import MAX_SITTINGS
from leagues.standings import standings
from leagues.term import meeting_days

# For each round's id, each division's tables and byes.
Plan = dict[int, dict[int, planning.Round]]

PLANNING_TRIES = 3
MINUTES_TO_CHANGE_TABLES = 2


def new_round(season: Season, number: int) -> Round:
    rotation = season.league.rotation
    evening, sitting = divmod(number, MAX_SITTINGS + 1) if season.has_stations else (number, 1)
    game, variant = variants.split(rotation[(evening - 1) % len(rotation)])
    day = next(islice(meeting_days(season, season.starts_on), evening - 1, None))
    starts_at = datetime.combine(day, season.time_of_day, season.club.zone)
    if sitting > 1:  # it follows the one before, which may have been moved by hand
        before = season.rounds.filter(evening=evening, sitting__lt=sitting).last()
        starts_at, steps = (
            (before.starts_at, sitting - before.sitting) if before else (starts_at, sitting - 1)
        )
        starts_at += steps * timedelta(minutes=season.match_minutes + MINUTES_TO_CHANGE_TABLES)
    deadline = starts_at + timedelta(days=season.days_to_play) if season.days_to_play else None
    return Round(
        season=season,
        number=number,
        evening=evening,
        sitting=sitting,
        game=game,
        variant=variant,
        starts_at=starts_at,
        deadline=deadline,
    )


def lay_out_rounds(season: Season, new_dates: bool = False, new_length: bool = False) -> None:
    """Adds or drops rounds that have not begun, until there are as many as the season asks for."""
    if season.format == Season.Format.OPEN:
        return
    planned, numbers = season.rounds.filter(status=Round.Status.PLANNED), _round_numbers(season)
    planned.filter(is_final=False).exclude(number__in=numbers).delete()
    planned.filter(is_final=True, number__lte=max(numbers, default=0)).delete()
    stored = {each.number: each for each in season.rounds.all()}
    still_open = {each.evening for each in stored.values() if each.status != Round.Status.CLOSED}
    over = {each.evening for each in stored.values()} - still_open
    for number in numbers:
        fresh = new_round(season, number)
        if number not in stored and fresh.evening not in over:
            fresh.save()
        elif new_dates or (new_length and fresh.sitting > 1):
            planned.filter(number=number).update(starts_at=fresh.starts_at, deadline=fresh.deadline)
    fit_dates(season)


def _round_numbers(season: Season) -> list[int]:
    """Sittings are numbered with gaps, so that an evening can gain one."""
    if season.is_cup:  # its bracket says how many it needs
        return list(season.rounds.values_list("number", flat=True))
    evenings = range(1, season.round_count + 1)
    if not season.has_stations:
        return list(evenings)
    return [
        evening * (MAX_SITTINGS + 1) + each for evening in evenings for each in range(1, season.sittings + 1)
    ]


def fit_dates(season: Season) -> None:
    times = [at for each in season.rounds.all() for at in (each.starts_at, each.deadline) if at]
    if times and season.format != Season.Format.OPEN:
        season.ends_on = max(times).astimezone(season.club.zone).date()
        season.save(update_fields=["ends_on"])


def replan(season: Season, in_process: bool = False, evening: int | None = None) -> None:
    """Seats the rounds that have not begun. Call it outside a transaction: planning can take seconds.

    In a season of evenings, `evening` limits it to the sittings of one.
    """
    if season.is_cup:  # which takes no search
        seat_cup(season, new_round)
        fit_dates(season)
        return
    for _try in range(PLANNING_TRIES):
        entrants, away = _entrants(season), _away(season, evening)
        plan: Plan
        if season.has_stations:
            plan = {
                pk: {1: each} for pk, each in RoomPlanner(season, entrants).plan(away, in_process).items()
            }
        else:
            plan = _plan(season, away, in_process)
        if (entrants, away) == (_entrants(season), _away(season, evening)):  # or another phone changed them
            break
    for round_id, divisions in plan.items():
        began = time.monotonic()
        with changing_season(season):  # a round at a time, since live matches wait for SQLite's one writer
            if round_ := season.rounds.filter(pk=round_id, status=Round.Status.PLANNED).first():
                store_round(round_, divisions, _entrants(season))
        if not in_process:
            with stepping_aside():  # SQLite keeps no queue, so waiting moves need a gap
                time.sleep(3 * (time.monotonic() - began))


def reseat_final(season: Season) -> None:
    """Until the final begins, its seats follow the standings."""
    if season.rounds.filter(is_final=True, status=Round.Status.PLANNED).exists():
        replan(season, in_process=True)  # only the final is left, and that takes no search


def _entrants(season: Season) -> dict[int, int]:
    return dict(season.entries.active().order_by("pk").values_list("player", "division"))


def _away(season: Season, evening: int | None) -> dict[int, set[int]]:
    """For each round that has not begun, who is not expected."""
    planned = season.rounds.filter(status=Round.Status.PLANNED)
    if evening and season.has_stations:
        planned = planned.filter(evening=evening)
    away: dict[int, set[int]] = {pk: set() for pk in planned.values_list("pk", flat=True)}
    not_coming = Attendance.objects.filter(round__in=away).not_expected()
    for round_id, player in not_coming.values_list("round", "player"):
        away[round_id].add(player)
    return away


def _plan(season: Season, away: dict[int, set[int]], in_process: bool) -> Plan:
    rounds = list(season.rounds.all())
    planned = [each for each in rounds if each.pk in away]
    if not planned:
        return {}
    regular = [each for each in rounds if not each.is_final]
    to_seat = [each for each in planned if not each.is_final]
    is_swiss = season.format == Season.Format.SWISS
    if is_swiss:  # its tables follow from all the rounds before
        to_seat = [each for each in regular if each.status != Round.Status.CLOSED][:1]
        to_seat = [each for each in to_seat if each in planned]

    plan: Plan = {each.pk: {} for each in planned}
    divisions = _players_by_division(season, by_rank=is_swiss or rounds[-1].is_final)
    stored, caps = stored_plan(season), _share_tables(season, divisions)
    for division, players in divisions.items():
        old = {each.pk: stored[each.pk].get(division, planning.Round([])) for each in regular}
        request = planning.Request(
            players,
            season.sizes,
            rounds=len(to_seat),
            seed=season.seed,
            max_tables=caps[division],
            history=[old[each.pk] for each in regular if each not in planned],
            absent=[[player for player in players if player in away[each.pk]] for each in to_seat],
            draft=[old[each.pk] for each in to_seat] if any(old[each.pk].tables for each in to_seat) else [],
        )
        for each, seating in zip(to_seat, _run(request, is_swiss, in_process), strict=True):
            plan[each.pk][division] = seating
        if planned[-1].is_final:
            plan[planned[-1].pk][division] = _final(planned[-1], players, away[planned[-1].pk])
    return plan


def stored_plan(season: Season) -> Plan:
    """The season's tables as they stand, in the planner's terms. Two queries."""
    plan: Plan = defaultdict(dict)
    division_of = dict(season.entries.values_list("player", "division"))
    tables: dict[int, list[int]] = defaultdict(list)
    seats = Attendance.objects.filter(round__season=season, round__is_final=False)
    seats = seats.order_by("fixture__number", "seat", "pk")
    for round_id, player, status, fixture, division in seats.exclude(fixture__called_off=True).values_list(
        "round", "player", "status", "fixture", "fixture__division"
    ):
        seating = plan[round_id].setdefault(division or division_of.get(player, 1), planning.Round([], []))
        if fixture:
            if fixture not in tables:
                seating.tables.append(tables[fixture])
            tables[fixture].append(player)
        elif status == Attendance.Status.BYE:
            seating.byes.append(player)
    return plan


def plan_quality(season: Season) -> dict[int, planning.Quality]:
    """For each division that has tables."""
    rounds = defaultdict(list)
    for divisions in stored_plan(season).values():
        for division, seating in divisions.items():
            if seating.tables:
                rounds[division].append(seating)
    return {division: planning.quality(rounds[division]) for division in sorted(rounds)}


def _players_by_division(season: Season, by_rank: bool) -> dict[int, list[int]]:
    entries = list(_entrants(season).items())
    if by_rank:
        ranks = {row.player_id: row.rank or 0 for row in standings(season)}
        random.Random(season.seed).shuffle(entries)  # or equals would always meet in the order of entry
        entries.sort(key=lambda entry: ranks.get(entry[0], 0))
    divisions = defaultdict(list)
    for player, division in entries:
        divisions[division].append(player)
    return dict(sorted(divisions.items()))


def _share_tables(season: Season, divisions: dict[int, list[int]]) -> dict[int, int | None]:
    """Each of a capped number of tables goes to the division that is shortest of them."""
    if not season.max_tables or not divisions:
        return dict.fromkeys(divisions)
    shares = dict.fromkeys(divisions, 1)
    for _table in range(season.max_tables - len(divisions)):
        shares[max(shares, key=lambda each: len(divisions[each]) - shares[each] * season.table_size)] += 1
    return dict(shares)


def _run(request: planning.Request, is_swiss: bool, in_process: bool) -> list[planning.Round]:
    if not request.rounds or len(request.players) < min(request.sizes):
        return [planning.Round([], request.present(number)) for number in range(request.rounds)]
    try:
        if not in_process:
            with stepping_aside():
                return planning.plan_in_subprocess(request, swiss=is_swiss)
        return [planning.plan_swiss_round(request)] if is_swiss else planning.plan_mixer(request)
    except planning.PlanError as error:
        raise not_planned(error) from error


def _final(final: Round, ranking: Sequence[int], away: set[int]) -> planning.Round:
    """The next in line stands in for a finalist who is away."""
    table = [player for player in ranking if player not in away][: final.season.final_size]
    return planning.Round([table] if len(table) >= min(final.season.sizes) else [])
