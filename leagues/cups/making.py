"""A new cup: its seeds, and whether it can be played at all."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club
from leagues.actions.schedule import MINUTES_TO_CHANGE_TABLES, replan
from leagues.cups.bracket import bracket_of
from leagues.cups.seating import lay_out, stations_of
from leagues.cups.sittings import PER_EVENING, place_for
from leagues.models import Cup, Entry, Room, Season
from leagues.planning.request import MAX_EVENINGS, MAX_PLAYERS, MAX_SITTINGS


def in_seed_order(players: Sequence[Player], merit: Mapping[int, float]) -> list[Player]:
    """The highest merit first, and those with none last. The lot decides between equals."""
    by_lot = random.sample(list(players), len(players))
    return sorted(by_lot, key=lambda player: (player.pk not in merit, -merit.get(player.pk, 0)))


@transaction.atomic
def create_cup(
    club: Club, name: str, rotation: Sequence[str], players: Sequence[Player], cup: Cup, **fields: Any
) -> Season:
    """`players` come best seed first, `cup` is not saved yet, and the fields are a `Season`'s."""
    season = Season(format=Season.Format.CUP, waiting_is_a_bye=False, **fields)
    _check_rules(len(players), season.table_size, cup.advance)
    season.league = club.leagues.create(name=name, rotation=list(rotation))
    season.starts_on = season.ends_on = season.starts_on or season.today
    season.name = season.name or str(season.starts_on.year)
    season.sittings = _sittings_in_an_evening(season) if cup.weekly else MAX_SITTINGS
    season.save()
    cup.season = season
    cup.save()
    Entry.objects.bulk_create(
        Entry(season=season, player=player, seed=seed) for seed, player in enumerate(players, 1)
    )
    _check_room(season)
    replan(season)
    return season


def _sittings_in_an_evening(season: Season) -> int:
    room = Room.objects.filter(club=season.club).first() or Room()
    fitting = (room.minutes + MINUTES_TO_CHANGE_TABLES) // (season.match_minutes + MINUTES_TO_CHANGE_TABLES)
    return max(1, min(fitting, MAX_SITTINGS))


def _check_rules(players: int, table_size: int, advance: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise Refused(
            _("Tick 2 to %(most)d players, not %(count)d.") % {"most": MAX_PLAYERS, "count": players}
        )
    if not 1 <= advance < table_size:
        message = _(
            "This cup cannot end: if %(advance)d go through from a table of %(size)d, nobody goes out. "
            "Let fewer go through, or make the tables larger."
        )
        raise Refused(message % {"advance": advance, "size": table_size})


def _check_room(season: Season) -> None:
    bracket, stations = bracket_of(season), stations_of(season)
    largest = max(len(table.spots) for stage in bracket.stages for table in stage.all_tables)
    if not place_for(largest, stations, season.league.rotation, 1):
        if stations:
            message = _(
                "No station in the room seats %(size)d at this cup's games. "
                "Make the tables smaller, choose another game, or play without the room's stations."
            )
        else:
            message = _(
                "This cup's games do not seat %(size)d. Make the tables smaller, or choose another game."
            )
        raise Refused(message % {"size": largest})
    plan = lay_out(season, bracket)
    if max(plan) // PER_EVENING > (MAX_EVENINGS if season.cup.weekly else 1):
        if season.cup.weekly:
            message = _(
                "This cup would take %(count)d sittings, which is too many weeks. "
                "Make the tables larger, let fewer go through, or leave out the consolation cup."
            )
        else:
            message = _(
                "This cup would take %(count)d sittings, and an afternoon has %(most)d at most. "
                "Play it over several weeks, let fewer go through, or leave out the consolation cup."
            )
        raise Refused(message % {"count": len(plan), "most": MAX_SITTINGS})
