"""What members report, and what organisers make of it."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club
from games.live import hub
from games.models import Result
from leagues.actions import recording
from leagues.actions.recording import Line
from leagues.models import Fixture, Report

MOST_WAITING_EACH = 30


def report_table(
    club: Club,
    game: str,
    variant: str,
    lines: Sequence[Line],
    by: Player,
    played_on: date,
    source: str = "",
    fixture: Fixture | None = None,
) -> None:
    """It counts for nothing until an organiser confirms it."""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if source and club.reports.filter(source=source).exists():
            return
        if by.pk not in [line.player_id for line in lines]:
            raise Refused(_("You can report only a table at which you played."))
        if fixture:
            lines = recording.check_fixture(fixture, lines)
            fixture.reports.filter(made_by=by, status=Report.Status.WAITING).update(
                status=Report.Status.DISMISSED
            )
        variant = recording.check_table(club, game, variant, lines)
        table = {"game": game, "variant": variant, "lines": lines, "played_on": played_on}
        _add(Report(club=club, made_by=by, fixture=fixture, source=source, **table))


@transaction.atomic
def dispute(club: Club, result: Result, by: Player, note: str) -> None:
    if not result.disputes.filter(made_by=by, status=Report.Status.WAITING).update(note=note):
        _add(Report(club=club, made_by=by, disputed=result, note=note))


def confirm(report: Report, by: Player) -> None:
    if report.disputed_id:
        raise Refused(_("Correct or void the result, or else dismiss the report."))
    with transaction.atomic():
        _decide(report, Report.Status.ACCEPTED)
        lines = [Line(*line) for line in report.lines]
        if report.fixture:
            recording.record_fixture(report.fixture, lines, by, report.played_on)
        else:
            recording.record_table(report.club, report.game, report.variant, lines, by, report.played_on)


def may_be_stored_already(report: Report) -> bool:
    """Several at a table may each report it. Only a person can tell that from a rematch, so this warns."""
    if report.fixture_id or report.played_on is None:  # a fixture takes one result, and a dispute none
        return False
    alike = report.club.results.filter(
        played_on=report.played_on, game=report.game, size=len(report.lines), void=False
    )
    for player, won, _score in report.lines:
        alike = alike.filter(placings__player=player, placings__won=won)
    return alike.exists()


def dismiss(report: Report) -> None:
    _decide(report, Report.Status.DISMISSED)


def _decide(report: Report, status: str) -> None:
    if not Report.objects.filter(pk=report.pk, status=Report.Status.WAITING).update(status=status):
        raise Refused(_("That report has been dealt with already."))
    hub.announce(f"club.{report.club_id}")


def _add(report: Report) -> None:
    waiting = report.club.reports.filter(made_by=report.made_by, status=Report.Status.WAITING)
    if waiting.count() >= MOST_WAITING_EACH:
        message = _("You have %(limit)d reports waiting. An organiser must look at those first.")
        raise Refused(message % {"limit": MOST_WAITING_EACH})
    report.save()
    hub.announce(f"club.{report.club_id}")
