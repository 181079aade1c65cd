"""Changing a club's room. The sittings that have not begun follow."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import override

from accounts.languages import labelled
from accounts.models import Player
from accounts.sorting import NameOrder
from clubs import tablets
from clubs.members import Refused, locked
from clubs.models import Club, Tablet
from games.catalogue import CATALOGUE
from games.live import hub
from leagues import variants
from leagues.actions.evening_plans import RoomPlanner, likely_players
from leagues.actions.schedule import replan
from leagues.models import Attendance, Fixture, League, Room, Round, Season, Station
from leagues.planning import MAX_PLAYERS

TABLET = ""  # a station's game


@contextmanager
def changing_room(club: Club) -> Iterator[Room]:
    """Stores the changes only if every season can still be seated. Call `replan_seasons` afterwards."""
    with locked(club):
        room, _is_new = Room.objects.get_or_create(club=club)
        yield room
        _check(room)
        hub.announce(f"club.{club.pk}")


def replan_seasons(club: Club, in_process: bool = False) -> None:
    for season in _seasons_in(club):
        replan(season, in_process)


def set_stations(room: Room, game: str, wanted: int, seats: int) -> None:
    """The last ones go first. A new tablet station takes a tablet of the club that has none."""
    stations = list(room.stations.filter(game=game))
    for station in stations[wanted:]:
        if Fixture.objects.filter(
            station=station,
            round__status=Round.Status.BEGUN,
            result=None,
            match__result=None,
            called_off=False,
        ).exists():
            raise Refused(_("%(name)s has a table right now. Remove it after this sitting.") % vars(station))
        station.delete()
    room.stations.filter(game=game).update(seats=seats)
    spare = (
        room.club.tablets.working()
        .exclude(set_up_at=None)
        .filter(station=None)
        .order_by(NameOrder("name"), "pk")
    )
    for _new in range(wanted - len(stations)):
        tablet = spare.first() if game == TABLET else None
        room.stations.create(name=_free_name(room, game, tablet), game=game, seats=seats, tablet=tablet)


def rename(station: Station, name: str) -> None:
    Station.objects.filter(pk=station.pk).update(name=name)
    Fixture.objects.filter(station=station).exclude(round__status=Round.Status.CLOSED).update(
        station_name=name
    )


def link_tablets(room: Room, chosen: Mapping[int, Tablet | None]) -> None:
    """By the stations' ids. All are freed first, so that two can swap."""
    room.stations.filter(pk__in=chosen).update(tablet=None)
    for station, tablet in chosen.items():
        if tablet:
            room.stations.filter(tablet=tablet).update(tablet=None)
            room.stations.filter(pk=station).update(tablet=tablet)


def offer_set_up(station: Station, by: Player) -> None:
    """Gives the station a new tablet, whose link waits to be scanned. A second tap keeps the first link."""
    club = station.room.club
    with locked(club):
        if not tablets.awaiting_set_up().filter(station=station).exists():
            tablet = club.tablets.create(name=station.name, made_by=by)
            Station.objects.filter(pk=station.pk).update(tablet=tablet)


def keep_apart(room: Room, one: int, other: int) -> None:
    """This is the later wish, so it undoes a move by hand that had put them together."""
    if not room.kept_apart.filter(player__in=(one, other), other__in=(one, other)).exists():
        room.kept_apart.create(player_id=one, other_id=other)
    planned = Attendance.objects.filter(
        round__season__league__club=room.club, round__status=Round.Status.PLANNED
    )
    planned.filter(player=one, fixture__seats__player=other).update(pinned=False)
    planned.filter(player=other, fixture__seats__player=one).update(pinned=False)


def _seasons_in(club: Club) -> list[Season]:
    running = Season.objects.filter(league__club=club, closed_at=None).select_related("league__club")
    return [season for season in running.order_by("pk") if season.has_stations]


def _check(room: Room) -> None:
    if not room.stations.exists() and room.own_devices.count() < 2:
        raise Refused(_("This room cannot seat a table. Add a box or a tablet."))
    seasons = [each for each in _seasons_in(room.club) if not each.is_cup]  # a cup falls back on plain tables
    for season in seasons:
        entrants = list(season.entries.active().values_list("player", flat=True))
        try:
            _check_seats(season, entrants)
        except Refused as refusal:
            raise Refused(labelled(season, refusal)) from refusal
    if not seasons:
        likely = Season(league=League(club=room.club, rotation=variants.every_game()), seed=0)
        _check_seats(likely, likely_players(room.club)[:MAX_PLAYERS])


def _check_seats(season: Season, players: Collection[int]) -> None:
    if len(players) >= variants.legal_sizes(season.league.rotation)[0]:  # or else no room could help
        RoomPlanner(season, players).check()


def _free_name(room: Room, game: str, tablet: Tablet | None) -> str:
    taken = {name.casefold() for name in room.stations.values_list("name", flat=True)}
    with override(room.club.language):  # the name is stored, and the whole club reads it
        if game == TABLET:
            first, pattern = tablet and tablet.name, _("Tablet %(number)d")
        else:
            first, pattern = str(CATALOGUE[game].name), _("%(game)s %(number)d")
    if first and first.casefold() not in taken:
        return first
    names = (pattern % {"game": first, "number": number} for number in count(1 if game == TABLET else 2))
    return next(name for name in names if name.casefold() not in taken)
