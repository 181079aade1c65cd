"""A club's choices for a kind of file, kept for the next one with the same headings."""

from collections.abc import Mapping

from clubs.models import Club
from leagues.files.report import Report, kept_key
from leagues.models import ImportChoices

MOST_KEPT = 50


def report_for(club: Club | None, kind: str, answers: Mapping[str, str]) -> Report:
    kept = (
        ImportChoices.objects.filter(club=club, kind=kind).values_list("headings", "answers") if club else []
    )
    return Report(answers, remembered=dict(kept))


def remember(club: Club, kind: str, report: Report) -> None:
    """Only what differs from the importer's own guess, so that a better guess can take its place."""
    asked = [question for question in report.questions if question.topic in ImportChoices.TOPICS]
    answers = dict(report.recalled)
    for question in asked:
        key = kept_key(question.topic, question.subject)
        answers.pop(key, None)
        if question.answer and question.answer != question.guess:
            answers[key] = question.answer
    if answers == report.recalled:
        return
    ImportChoices.objects.update_or_create(
        club=club, kind=kind, headings=report.headings, defaults={"answers": answers}
    )
    oldest = club.import_choices.order_by("-changed_at", "-pk").values_list("pk", flat=True)[MOST_KEPT:]
    ImportChoices.objects.filter(pk__in=list(oldest)).delete()
