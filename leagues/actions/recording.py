"""Results from real tables."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club
from games import reasons, results
from games.live import hub
from games.models import Placing, Result
from leagues.actions import reseating, rounds
from leagues.actions.corrections import (  # noqa: F401 (release 1.0.0 had the corrections here)
    Correction,
    Kind,
    correct,
    set_void,
    update_what_follows,
)
from leagues.actions.following import seat_next_stage
from leagues.actions.locking import changing_round, changing_season
from leagues.actions.sheets import Line, check_table, places_of, set_day
from leagues.log import places_in_words
from leagues.models import Fixture, Round


def check_fixture(fixture: Fixture, lines: Sequence[Line]) -> list[Line]:
    """Returns the lines in seat order."""
    stored = Fixture.objects.filter(pk=fixture.pk).first()
    if stored and (stored.result_id or stored.match_id):
        raise _taken(stored)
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
    reason: str = "",
    gentle: bool = False,
) -> Result:
    """Sent twice with the same `source`, it is stored once."""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if stored := sent_before(club, source):
            return stored
        variant = check_table(club, game, variant, lines)
        result = Result(club=club, game=game, variant=variant, online=False, source=source, gentle=gentle)
        set_day(result, club, played_on)
        placings = [
            Placing(seat=seat if in_seat_order else None, place=place, **line._asdict())
            for seat, (line, place) in enumerate(zip(lines, places_of(lines), strict=True))
        ]
        results.record_results([(result, placings)], by, reason)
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
            fixture.refresh_from_db(fields=["called_off"])
            reason = reasons.CALLED_OFF if fixture.called_off else ""
            result = record_table(
                club,
                fixture.game,
                fixture.variant,
                lines,
                by,
                played_on,
                source,
                True,
                reason,
                bool(fixture.changed_rules),
            )
            reseating.give_result(fixture, result)
            rounds.begin(round_)
        seat_next_stage(round_.season)
    return result


def record_late(
    round_: Round,
    fixture: Fixture | None,
    lines: Sequence[Line],
    by: Player | None,
    reason: str,
    played_on: date | None = None,
    plays: str = "",
) -> Result:
    """For a table that is called off or void, or with no `fixture` for one that the round lacks.

    The round and its season may be closed, so call `update_what_follows` once it is committed. The sheet says
    who sat at the table.
    """
    players = [line.player_id for line in lines]
    with changing_season(round_.season, even_if_closed=True):
        table = fixture or Fixture(round=round_, plays=plays)
        check_table(round_.season.club, table.game, table.variant, lines)
        status = Round.objects.filter(pk=round_.pk).values_list("status", flat=True).first()
        stored = round_.fixtures.filter(pk=fixture.pk).first() if fixture else None
        if status is None or (fixture and not stored):
            raise Refused(_("That table is no longer there."))
        round_.status = status
        fixture = stored or reseating.add_table(round_, players, plays)
        if not reseating.is_free(fixture):
            raise _taken(fixture)
        seated = list(fixture.seats.values_list("player", flat=True))
        reseating.seat_from_sheet(fixture, players)
        # Before the old result is locked, as when a day is reordered, or the two could deadlock.
        Club.objects.select_for_update(no_key=True).get(pk=round_.season.league.club_id)
        reseating.set_aside(fixture, by, reason)
        if as_planned := sorted(seated) == sorted(players):
            lines = sorted(lines, key=lambda line: seated.index(line.player_id))
        result = record_table(
            round_.season.club,
            fixture.game,
            fixture.variant,
            lines,
            by,
            played_on,
            "",
            as_planned,
            reason,
            bool(fixture.changed_rules),
        )
        reseating.give_result(fixture, result)
        rounds.begin(round_)
        hub.announce(f"round.{round_.pk}")
    return result


def sent_before(club: Club, source: str) -> Result | None:
    return club.results.filter(source=source).first() if source else None


def results_like(club: Club, game: str, day: date, lines: Sequence[Line]) -> QuerySet[Result]:
    """Those of that day with the same players and winners. Only a person can tell a repeat from a rematch."""
    alike = club.results.filter(played_on=day, game=game, size=len(lines), void=False)
    for line in lines:
        alike = alike.filter(placings__player=line.player_id, placings__won=line.won)
    return alike


def _taken(fixture: Fixture) -> Refused:
    if fixture.outcome is None:
        return Refused(_("%(table)s is being played online.") % {"table": fixture})
    if fixture.outcome.void:
        return Refused(_("%(table)s has a result already, which is void.") % {"table": fixture})
    words = {"table": fixture, "places": places_in_words(fixture.outcome)}
    return Refused(_("%(table)s has a result already: %(places)s.") % words)
