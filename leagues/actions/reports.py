"""What members report, and what organisers make of it."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.sorting import NameOrder
from clubs.members import Refused
from clubs.models import Club
from games import reasons
from games.live import hub
from games.models import Result
from leagues.actions import recording
from leagues.actions.corrections import update_what_follows
from leagues.actions.sheets import Line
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
    """New words make a new report, so that an organiser's older page cannot decide them unseen."""
    waiting = result.disputes.filter(made_by=by, status=Report.Status.WAITING)
    waiting.exclude(note=note).update(status=Report.Status.DISMISSED)
    if not waiting.exists():
        _add(Report(club=club, made_by=by, disputed=result, note=note))


def confirm(report: Report, by: Player) -> list[str]:
    """Returns sentences on what could not follow from it."""
    late = None
    if report.disputed_id:
        raise Refused(_("Correct or void the result, or else dismiss the report."))
    with transaction.atomic():
        _decide(report, Report.Status.ACCEPTED)
        lines = [Line(*line) for line in report.lines]
        fixture = report.fixture
        if fixture and fixture.called_off:  # its round may be closed by now
            lines, reason = recording.check_fixture(fixture, lines), reasons.CALLED_OFF
            late = recording.record_late(fixture.round, fixture, lines, by, reason, report.played_on)
        elif fixture:
            recording.record_fixture(fixture, lines, by, report.played_on)
        else:
            recording.record_table(report.club, report.game, report.variant, lines, by, report.played_on)
    return update_what_follows(late) if late else []


def may_be_stored_already(report: Report) -> bool:
    """Several at a table may each report it. Only a person can tell that from a rematch, so this warns."""
    if report.fixture_id or report.played_on is None:  # a fixture takes one result, and a dispute none
        return False
    lines = [Line(*line) for line in report.lines]
    return recording.results_like(report.club, report.game, report.played_on, lines).exists()


def other_winners(fixture: Fixture, lines: Sequence[Line]) -> list[str]:
    """A sentence for each waiting report that disagrees with `lines`. Recording the table dismisses those."""
    winners = {line.player_id for line in lines if line.won}
    sentences = []
    for report in fixture.reports.filter(status=Report.Status.WAITING).select_related("made_by"):
        reported = {player for player, won, _score in report.lines if won}
        if reported != winners:
            names = (
                Player.objects.filter(pk__in=reported)
                .order_by(NameOrder("name"), "pk")
                .values_list("name", flat=True)
            )
            words = {"name": report.made_by.name, "winners": ", ".join(names)}
            sentences.append(_("%(name)s had reported another winner: %(winners)s.") % words)
    return sentences


def dismiss(report: Report) -> None:
    _decide(report, Report.Status.DISMISSED)


def _decide(report: Report, status: str) -> None:
    if not Report.objects.filter(pk=report.pk, status=Report.Status.WAITING).update(status=status):
        if Report.objects.filter(pk=report.pk, status=Report.Status.ACCEPTED).exists():
            raise Refused(_("That report has been dealt with already: it was accepted."))
        raise Refused(_("That report has been dealt with already: it was dismissed, or sent anew."))
    hub.announce(f"club.{report.club_id}")


def _add(report: Report) -> None:
    waiting = report.club.reports.filter(made_by=report.made_by, status=Report.Status.WAITING)
    if waiting.count() >= MOST_WAITING_EACH:
        message = _("You have %(limit)d reports waiting. An organiser must look at those first.")
        raise Refused(message % {"limit": MOST_WAITING_EACH})
    report.save()
    hub.announce(f"club.{report.club_id}")
