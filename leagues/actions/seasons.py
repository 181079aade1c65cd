"""A season from its making to its close, and who is in it."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from accounts.models import Player
from clubs.members import Refused
from games.bulk import Insert
from leagues import waiting
from leagues.actions import rounds, seating
from leagues.actions.evening_plans import RoomPlanner
from leagues.actions.following import follow_standings
from leagues.actions.locking import changing_round, changing_season
from leagues.actions.schedule import lay_out_rounds, replan, reseat_final
from leagues.models import Adjustment, Attendance, Entry, Fixture, League, Round, Season
from leagues.planning import MAX_PLAYERS
from leagues.promotions import earned_divisions
from leagues.standings import standings

DATE_FIELDS = {"starts_on", "time_of_day", "days_between", "days_to_play"}
PLAN_FIELDS = {"round_count", "sittings", "table_size", "max_tables", "divisions", "final_size"}
POINTS_FIELDS = {"scoring", "place_points", "bye_points", "ranking", "counted"}
OPEN_SEASON_LASTS = timedelta(weeks=12)


def create_season(
    league: League, players: Sequence[Player], in_process: bool = False, **fields: Any
) -> Season:
    """The fields are a `Season`'s. Divisions are filled from the top, in the order of `players`."""
    season = Season(league=league, **fields)
    _open(season, first_divisions(season, players))
    replan(season, in_process)
    return season


def first_divisions(season: Season, players: Sequence[Player]) -> dict[int, int]:
    return {player.pk: 1 + n * season.divisions // len(players) for n, player in enumerate(players)}


def next_season(last: Season, starts_on: date | None = None, in_process: bool = False) -> Season:
    """The same rules and players, after promotion and relegation. Asked twice, it gives the same one."""
    with changing_season(last, even_if_closed=True):
        if not last.closed_at:
            raise Refused(_("Close this season first."))
        if last.is_cup:
            raise Refused(_("A cup has no next season. Make a new cup from the Leagues page."))
        if made := Season.objects.filter(previous=last).first():
            return made
        own = {
            "id",
            "previous",
            "name",
            "starts_on",
            "ends_on",
            "planned_end",
            "closed_at",
            "seed",
            "days_off",
        }
        kept = {
            field.name: getattr(last, field.name) for field in Season._meta.fields if field.name not in own
        }
        season = Season(
            previous=last, name=_name_after(last), starts_on=starts_on or _day_after(last), **kept
        )
        season.ends_on = season.starts_on + _planned_length(last)
        staying = set(last.entries.active().values_list("player", flat=True))
        divisions = {player: each for player, each in earned_divisions(last).items() if player in staying}
        if season.waiting_is_a_bye and season.bye_points is None and waiting.is_expected(season, divisions):
            season.waiting_is_a_bye, season.ranking = False, Season.Ranking.MEAN
            season.counted = waiting.matches_needed(season)
        _open(season, divisions)
        season.entries.update(earned_division=F("division"))
        give_help(season, last.entries.filter(helped=True).values_list("player", flat=True))
    replan(season, in_process)
    return season


def change_season(season: Season, changed: Collection[str]) -> None:
    """Saves a season whose fields of these names have been set, and brings its rounds into line."""
    if season.is_cup and PLAN_FIELDS & set(changed):
        raise Refused(_("A cup's tables and rounds follow from its draw. For others, make a new cup."))
    with changing_season(season):
        season.save(update_fields=changed)
        if "ends_on" in changed or "starts_on" in changed:
            season.planned_end = None
            season.save(update_fields=["planned_end"])
        season.entries.filter(division__gt=season.divisions).update(division=season.divisions)
        if not season.final_size:
            season.rounds.filter(is_final=True, status=Round.Status.PLANNED).delete()
        if "online" in changed and not season.has_stations:
            Fixture.objects.filter(round__season=season).unplayed().update(online=season.online)
        lay_out_rounds(
            season, new_dates=bool(DATE_FIELDS & set(changed)), new_length="match_minutes" in changed
        )
    if PLAN_FIELDS & set(changed):
        replan(season)
    elif POINTS_FIELDS & set(changed):
        follow_standings(season)


def set_entrants(season: Season, divisions: Mapping[int, int], in_process: bool = False) -> None:
    """Makes these players the entrants, each in their division. The others are withdrawn."""
    others = dict.fromkeys(season.entries.values_list("player", flat=True))
    change_entrants(season, {**others, **divisions}, in_process)


def change_entrants(season: Season, changes: Mapping[int, int | None], in_process: bool = False) -> None:
    """Puts each of these players in their division, or with None withdraws them. The others stay."""
    with changing_season(season):
        entries = {entry.player_id: entry for entry in season.entries.all()}
        active = dict(season.entries.active().values_list("player", "division"))
        _check_number([player for player, division in {**active, **changes}.items() if division])
        has_record = {row.player_id for row in standings(season) if row.scores or row.adjustment}
        playing = Fixture.objects.filter(round__season=season, match__isnull=False)
        has_record.update(playing.values_list("seats__player", flat=True))
        if season.is_cup and season.rounds.exclude(status=Round.Status.PLANNED).exists():
            has_record.update(entries)  # they are in its draw
        for player, division in changes.items():
            entry = entries.get(player) or Entry(season=season, player_id=player)
            if division and ((entry.division, entry.withdrawn) != (division, False) or not entry.pk):
                entry.division, entry.withdrawn = division, False
                entry.save()
        leaving = season.entries.filter(player__in=[player for player in changes if not changes[player]])
        leaving.update(withdrawn=True)
        for running in season.rounds.filter(status=Round.Status.BEGUN):
            seating.excuse_those_gone(running)
        leaving.exclude(player__in=has_record).delete()
    replan(season, in_process)


def give_help(season: Season, players: Collection[int]) -> None:
    """To these entrants and no others, from their next match on."""
    season.entries.update(helped=False)
    season.entries.filter(player__in=players).update(helped=True)


def enter_latecomers(round_: Round, players: Collection[int]) -> None:
    """Those of these members who are not in the round join the season, in its lowest division.

    Whoever had been withdrawn is in it again.
    """
    season = round_.season
    with changing_round(round_):
        new = set(players) - set(round_.attendances.values_list("player", flat=True))
        away = round_.attendances.filter(player__in=players, status__in=Attendance.AWAY).values("player")
        new.update(season.entries.filter(withdrawn=True, player__in=away).values_list("player", flat=True))
        for player in new:
            season.entries.get_or_create(player_id=player, defaults={"division": season.divisions})
        season.entries.filter(player__in=new).update(withdrawn=False)
        _check_number(season.entries.active().values_list("player", flat=True))
    if new and round_.status == Round.Status.BEGUN:  # or else taking attendance plans anew
        replan(season)


def mend_tables(season: Season) -> None:
    """After an entrant has left the club or been merged away, so that nobody is planned to meet them."""
    with suppress(Refused):  # then their seat is still freed when its round begins
        with changing_season(season):
            for running in season.rounds.filter(status=Round.Status.BEGUN):
                seating.excuse_those_gone(running)
        replan(season)


def seat_again(player: Player) -> None:
    """After coming back to a club: in its seasons' rounds to come, which were planned without them."""
    theirs = Entry.objects.active().filter(player=player).values("season")
    lacking = Round.objects.filter(season__in=theirs, status=Round.Status.PLANNED).exclude(
        attendances__player=player
    )
    for season in Season.objects.filter(pk__in=lacking.values("season")):
        mend_tables(season)


def adjust(season: Season, player: Player, points: Decimal | int, reason: str, by: Player | None) -> None:
    with changing_season(season, even_if_closed=True):
        Adjustment.objects.create(season=season, player=player, points=points, reason=reason, made_by=by)
    follow_standings(season)


def add_final(season: Season) -> Round:
    final = rounds.make_final(season)
    reseat_final(season)
    return final


def close_season(season: Season) -> None:
    """Rounds that never began are dropped."""
    with changing_season(season):
        for running in season.rounds.filter(status=Round.Status.BEGUN):
            try:
                rounds.finish(running)
            except Refused as refusal:
                words = _("%(round)s is under way. %(cause)s")
                raise Refused(words % {"round": running, "cause": refusal}) from refusal
        season.rounds.filter(status=Round.Status.PLANNED).delete()
        season.planned_end = season.planned_end or season.ends_on
        season.ends_on = max(season.starts_on, min(season.ends_on, season.today))
        season.closed_at = timezone.now()
        season.save(update_fields=["planned_end", "ends_on", "closed_at"])
    follow_standings(season)  # if it had been reopened, there may be a next season


def reopen_season(season: Season, in_process: bool = False) -> None:
    """Brings back the rounds that closing dropped."""
    with changing_season(season, even_if_closed=True):
        season.closed_at = None
        season.save(update_fields=["closed_at"])
        lay_out_rounds(season)
    replan(season, in_process)


def delete_season(season: Season) -> None:
    """For a season made by mistake. A league goes with its last season."""
    with changing_season(season):
        if Fixture.objects.filter(round__season=season).exclude(match=None, result=None).exists():
            raise Refused(_("Tables of this season have been played. Close it instead."))
        season.delete()
        League.objects.filter(pk=season.league_id, seasons=None).delete()


def _open(season: Season, divisions: Mapping[int, int]) -> None:
    _check_number(divisions)
    if season.has_stations:
        RoomPlanner(season, divisions).check()
    season.name = season.name or _numbered_name(season.league)
    season.starts_on = season.starts_on or season.today
    season.ends_on = season.ends_on or season.starts_on + OPEN_SEASON_LASTS
    entries = Insert(Entry, (Entry(player_id=player, division=each) for player, each in divisions.items()))
    with transaction.atomic():
        season.save()
        entries.run(season=[season.pk] * len(divisions))
        lay_out_rounds(season)


def _check_number(players: Collection[int]) -> None:
    if len(players) > MAX_PLAYERS:
        message = _("A season takes %(most)d players at most, not %(count)d.")
        raise Refused(message % {"most": MAX_PLAYERS, "count": len(players)})


def _numbered_name(league: League) -> str:
    with override(league.club.language):  # the name is stored, and the whole club reads it
        return _("Season %(number)d") % {"number": league.seasons.count() + 1}


def _name_after(last: Season) -> str:
    """After "Term 3" comes "Term 4". A year is left alone, since "Spring 2027" need not follow."""
    found = re.fullmatch(r"(.{1,50}\s)(\d{1,3})", last.name)
    return f"{found[1]}{int(found[2]) + 1}" if found else _numbered_name(last.league)


def _planned_length(last: Season) -> timedelta:
    if last.planned_end:
        return last.planned_end - last.starts_on
    return (last.ends_on - last.starts_on) or OPEN_SEASON_LASTS  # release 1.0.0 kept no planned end


def _day_after(last: Season) -> date:
    """The first day after the last season that keeps its weekday."""
    day = max(last.today, last.ends_on + timedelta(days=1))
    if last.format == Season.Format.OPEN:
        return day
    return day + timedelta(days=(last.starts_on.weekday() - day.weekday()) % 7)
