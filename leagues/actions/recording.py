"""Results from real tables, and corrections to any result."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club
from games import results
from games.models import Placing, Result, ResultChange
from games.rules import variant_for
from leagues import variants
from leagues.actions import rounds
from leagues.actions.locking import changing_round, changing_season
from leagues.actions.schedule import reseat_final
from leagues.models import Attendance, Fixture, Report, Season
from leagues.standings import results_of

Kind = ResultChange.Kind


class Line(NamedTuple):
    player_id: int
    won: bool
    score: int | None = None


class Correction(NamedTuple):
    placing_id: int
    player_id: int
    place: int
    score: int | None


def places_of(lines: Sequence[Line]) -> list[int]:
    """The winners are first. The rest follow by score, or without scores share the next place."""
    merits = [(line.won, 0 if line.won else line.score or 0) for line in lines]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def check_table(club: Club, game: str, variant: str, lines: Sequence[Line]) -> str:
    """Returns the variant for a table of this size."""
    _check_players(club, [line.player_id for line in lines])
    sized = _variant_at(game, variant, len(lines))
    if not any(line.won for line in lines):
        raise Refused(_("Tap who won."))
    if len({line.score is None for line in lines}) > 1:
        raise Refused(_("Give a number for every player, or for none."))
    if max(line.score or 0 for line in lines) > min(line.score or 0 for line in lines if line.won):
        raise Refused(_("A winner cannot have fewer than another player."))
    return sized


def check_fixture(fixture: Fixture, lines: Sequence[Line]) -> list[Line]:
    """Returns the lines in seat order."""
    stored = Fixture.objects.filter(pk=fixture.pk).first()
    if stored and (stored.result_id or stored.match_id):
        raise Refused(_("%(table)s has a result already, or is being played online.") % {"table": fixture})
    seated = list(fixture.seats.values_list("player", flat=True))
    if sorted(seated) != sorted(line.player_id for line in lines):
        raise Refused(_("The players at %(table)s have changed. Enter it again.") % {"table": fixture})
    return sorted(lines, key=lambda line: seated.index(line.player_id))


def record_table(
    club: Club,
    game: str,
    variant: str,
    lines: Sequence[Line],
    by: Player | None,
    played_on: date | None = None,
    source: str = "",
    in_seat_order: bool = False,
) -> Result:
    """Sent twice with the same `source`, it is stored once."""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if stored := sent_before(club, source):
            return stored
        variant = check_table(club, game, variant, lines)
        result = Result(club=club, game=game, variant=variant, online=False, source=source)
        _set_day(result, club, played_on)
        placings = [
            Placing(seat=seat if in_seat_order else None, place=place, **line._asdict())
            for seat, (line, place) in enumerate(zip(lines, places_of(lines), strict=True))
        ]
        results.record_results([(result, placings)], by)
    return result


def record_fixture(
    fixture: Fixture,
    lines: Sequence[Line],
    by: Player | None,
    played_on: date | None = None,
    source: str = "",
) -> Result:
    round_, club = fixture.round, fixture.round.season.club
    with changing_season(round_.season, even_if_closed=True):
        if stored := sent_before(club, source):
            return stored
        with changing_round(round_):
            lines = check_fixture(fixture, lines)
            result = record_table(club, round_.game, round_.variant, lines, by, played_on, source, True)
            fixture.result, fixture.online, fixture.called_off = result, False, False
            fixture.save(update_fields=["result", "online", "called_off"])
            fixture.reports.filter(status=Report.Status.WAITING).update(status=Report.Status.DISMISSED)
            rounds.begin(round_)
    return result


def sent_before(club: Club, source: str) -> Result | None:
    return club.results.filter(source=source).first() if source else None


def correct(
    result: Result,
    corrections: Sequence[Correction],
    by: Player | None,
    reason: str,
    played_on: date | None = None,
    variant: str | None = None,
) -> None:
    """Places may be given as 1, 2, 2, 3: only their order matters. `variant` is "game/variant"."""
    club = result.club
    assert club, "only a club's results have organisers"
    _check_players(club, [each.player_id for each in corrections], known=result)
    with results.changing(result, Kind.CORRECTED, by, reason) as locked:
        before = {placing.pk: placing for placing in locked.placings.all()}
        if before.keys() != {each.placing_id for each in corrections}:
            raise Refused(_("This result has just been changed. Look at it again."))
        _reseat(locked, [(before[each.placing_id].player_id, each.player_id) for each in corrections])
        # An imported play can have no winner, and must not get one from a corrected date or name.
        has_new_places = any(before[each.placing_id].place != each.place for each in corrections)
        for each in corrections:
            placing = before[each.placing_id]
            place = 1 + sum(other.place < each.place for other in corrections)
            placing.abandoned = placing.abandoned and place >= placing.place
            placing.player_id, placing.place, placing.score = each.player_id, place, each.score
            if has_new_places:
                placing.won = place == 1 and not placing.abandoned
        results.replace_placings(locked, before.values())
        if played_on and played_on != locked.played_on:
            _set_day(locked, club, played_on)
        if variant:
            locked.game, head = variants.split(variant)
            locked.variant = _variant_at(locked.game, head, len(corrections))
        _settle_disputes(locked)
    _reseat_finals(result)


def set_void(result: Result, void: bool, by: Player | None, reason: str) -> None:
    with results.changing(result, Kind.VOIDED if void else Kind.RESTORED, by, reason) as locked:
        if locked.void == void:
            raise Refused(_("That has been done already."))
        if not void and locked.online and not locked.placings.filter(won=True).exists():
            raise Refused(_("This match has no winner. Correct its places first."))
        locked.void = void
        _settle_disputes(locked)
    _reseat_finals(result)


def _variant_at(game: str, variant: str, size: int) -> str:
    sized = variant_for(game, variant, size)
    if sized is None:
        sizes = variants.legal_sizes([f"{game}/{variant}"])
        names = {"game": variants.label(game, variant), "fewest": sizes[0], "most": sizes[-1], "size": size}
        raise Refused(_("%(game)s needs %(fewest)d to %(most)d players, not %(size)d.") % names)
    return sized


def _check_players(club: Club, players: Sequence[int], known: Result | None = None) -> None:
    if len(set(players)) < len(players):
        raise Refused(_("A player is at this table twice."))
    allowed = set(club.memberships.filter(player__in=players).values_list("player", flat=True))
    allowed.update(known.placings.values_list("player", flat=True) if known else ())
    if not allowed.issuperset(players):
        raise Refused(_("One of these players is not in the club."))


def _set_day(result: Result, club: Club, day: date | None) -> None:
    if day in (None, timezone.localdate(timezone=club.zone)):
        result.played_at, result.order = timezone.now(), 0
    elif day:
        result.played_at = results.noon_on(day, club)
        same_time = club.results.filter(played_at=result.played_at)
        result.order = same_time.aggregate(last=Max("order", default=0))["last"] + 1


def _reseat(result: Result, old_and_new: Sequence[tuple[int, int]]) -> None:
    """When a fixture turns out to have been played by someone else, the round must say so too."""
    fixture = Fixture.objects.filter(result=result).first()
    if fixture is None:
        return
    old, new = ({pair[side] for pair in old_and_new} for side in (0, 1))
    attendances = fixture.round.attendances
    if taken := attendances.filter(player__in=new - old, fixture__isnull=False).first():
        raise Refused(_("%(name)s was at another table in this round.") % {"name": taken.player.name})
    attendances.filter(player__in=old - new).update(fixture=None, status=Attendance.Status.EXCUSED)
    for player in new - old:
        seated = {"fixture": fixture, "status": Attendance.Status.PLAYING, "can_come": None}
        attendances.update_or_create(player_id=player, defaults=seated)


def _settle_disputes(result: Result) -> None:
    result.disputes.filter(status=Report.Status.WAITING).update(status=Report.Status.ACCEPTED)


def _reseat_finals(result: Result) -> None:
    for season in Season.objects.filter(league__club=result.club_id, closed_at=None):
        if season.format == Season.Format.OPEN or results_of(season).filter(pk=result.pk).exists():
            reseat_final(season)
