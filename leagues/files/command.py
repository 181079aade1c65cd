"""What `import_roster` and `import_results` share."""

import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import shell
from clubs.models import Club
from leagues.files import limits, progress
from leagues.files.catalogue import SKIP
from leagues.files.columns import IGNORE, NO, YES
from leagues.files.names import NEW, SAME
from leagues.files.remembered import remember, report_for
from leagues.files.report import LEAVE_OUT, Question, Refused, Report
from leagues.files.text import keyword
from leagues.files.writing import Value

_PROGRESS_WIDTH = 50
# These topics have an option of their own name.
_FLAGS = ("sheet", "header", "encoding", "dates", "date", "places", "numbers", "wins", "future", "commas")


def pairs(values: list[str]) -> list[tuple[str, str]]:
    return [(key, value) for key, _sign, value in (each.rpartition("=") for each in values)]


class ImportCommand(BaseCommand):
    requires_system_checks: list[str] = []
    kind = ""  # "roster" or "results"

    def roles(self) -> list[str]:
        """What a column can be taken for."""
        return []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", metavar="SLUG")
        parser.add_argument(
            "--dry-run", action="store_true", help="print the rows as understood; store nothing"
        )
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--near-names", choices=[SAME, NEW], help="who a name is that is nearly another")
        parser.add_argument("--sheet", help="which sheet of a workbook")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=USE",
            help=f"what a column holds, by its heading or number: {', '.join([*self.roles(), IGNORE])}",
        )
        parser.add_argument("--header", choices=[YES, NO], help="whether the first row holds headings")
        parser.add_argument("--encoding", help="such as cp1250, if the guess is wrong")
        parser.add_argument(
            "--leave-out", action="store_true", help="import without the rows that have faults"
        )
        parser.add_argument(
            "--answer", action="append", default=[], metavar="KEY=CHOICE", help="answer a question"
        )

    def answers(self, options: dict[str, Any]) -> dict[str, str]:
        given = dict(pairs(options["answer"]))
        answers = {f"{topic}:": options[topic] for topic in _FLAGS if options.get(topic)}
        answers["name:"] = options["near_names"]
        answers["unusable:"] = options.get("leave_out") and LEAVE_OUT
        uses = {keyword(role): role for role in [*self.roles(), IGNORE]}
        for heading, use in pairs(options.get("column", [])):
            if not keyword(heading) or keyword(use) not in uses:
                raise CommandError(f"--column takes HEADING=USE. The uses are: {', '.join(uses.values())}.")
            answers[f"column:{keyword(heading)}"] = uses[keyword(use)]
        return answers | given

    def examine(self, data: bytes, club: Club | None, report: Report) -> list[dict[str, Value]]:
        """The rows as they were understood."""
        raise NotImplementedError

    def store(self, club: Club) -> dict[str, int]:
        """Store what `examine` found, and count it."""
        raise NotImplementedError

    def execute(self, *args: Any, **options: Any) -> Any:
        with progress.told_to(_show_progress if sys.stderr.isatty() else None):
            return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["club"] and not options["dry_run"]:
            raise CommandError("Give --club SLUG to import, or --dry-run to see how the file is understood.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Not every terminal can show every name. A bare C locale says ASCII, but takes UTF-8.
            encoding = "utf-8" if sys.stdout.encoding in ("ascii", "ANSI_X3.4-1968") else None
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
        club = _club(options["club"]) if options["club"] else None
        report = report_for(club, self.kind, self.answers(options))
        rows = self.examine(_as_utf8(_contents(options["file"]), options.get("encoding")), club, report)
        _end_progress()
        for note in [
            *report.notes,
            *_other_games(report),
            *(f"Left out: {line}" for line in report.left_out),
        ]:
            self.stderr.write(note, style_func=str)
        _check_headings(options.get("column", []), report)
        if not report.is_clear:
            raise CommandError("\n".join(["Nothing was stored.", *report.fault_lines(), *_questions(report)]))
        if club is None or options["dry_run"]:
            self.stdout.write(json.dumps(rows, default=str) if options["json"] else _as_text(rows))
            return
        try:
            counts = self.store(club)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        remember(club, self.kind, report)
        _end_progress()
        summary = ", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in counts.items())
        self.stdout.write(json.dumps(counts) if options["json"] else summary)


def _show_progress(step: str, percent: int | None) -> None:
    """One line, which the next overwrites."""
    line = step if percent is None else f"{step}: {percent}%"
    print(line.ljust(_PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)


def _end_progress() -> None:
    progress.begin("")


def _club(slug: str) -> Club:
    club = Club.objects.filter(slug=slug).first()
    if club is None:
        raise CommandError(f"No club has the slug {slug!r}. It is the part after /clubs/ in its address.")
    return club


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    """With an encoding given, none is guessed. A workbook has none, and a file cut short is refused later."""
    if not encoding or data.startswith(b"PK\x03\x04") or len(data) > limits.MAX_BYTES:
        return data
    try:
        return data.decode(encoding).encode()
    except (LookupError, UnicodeError) as error:
        raise CommandError(f"The file cannot be read as {encoding!r}: {error}.") from error


def _number(column: Question) -> str:
    return column.subject.partition("-")[0]


def _check_headings(given: list[str], report: Report) -> None:
    columns = [question for question in report.questions if question.topic == "column"]
    names = {name for column in columns for name in (keyword(column.text), _number(column))}
    for heading, _use in pairs(given):
        if columns and keyword(heading) not in names:
            raise CommandError(
                f"The file has no column {heading!r}. It has: {', '.join(c.text for c in columns)}."
            )


def _other_games(report: Report) -> list[str]:
    others = [each.text for each in report.questions if each.topic == "game" and each.answer == SKIP]
    return (
        [f"If one of these is ours, say so with --game NAME=GAME: {', '.join(others[:20])}"] if others else []
    )


def _questions(report: Report) -> list[str]:
    """Each with the options that answer it."""
    lines = []
    for question in report.open_questions:
        text = f"What does {question.text} hold?" if question.topic == "column" else question.text
        lines.append(report.located(question.row, text))
        choices = question.choices or {"YYYY-MM-DD": "The day"}
        lines += [f"  {label}: {_option(question, choice)}" for choice, label in choices.items()]
    if any(fault.is_about_columns for fault in report.faults):
        columns = [question for question in report.questions if question.topic == "column"]
        lines += [f"  {each.text} is now: {_option(each, each.answer or IGNORE)}" for each in columns]
        lines.append(f"The uses are: {', '.join(columns[0].choices)}." if columns else "")
    return lines


def _option(question: Question, choice: str) -> str:
    if question.topic == "unusable":
        return "--leave-out"
    if question.topic == "missing-game":
        return f"--game {choice}"
    if question.topic in _FLAGS:
        return f"--{question.topic} {shell.quote(choice)}"
    if question.topic in ("column", "role"):
        subject = _number(question) if question.topic == "column" else question.subject
        return f"--{question.topic} {shell.quote(f'{subject}={choice}')}"
    return f"--answer {shell.quote(f'{question.key}={choice}')}"


def _as_text(rows: Sequence[dict[str, Value]]) -> str:
    """Tab-separated, without the columns that no row uses."""
    columns = (
        [column for column in rows[0] if any(row[column] not in (None, "") for row in rows)] if rows else []
    )
    lines = [columns, *(["" if row[c] is None else str(row[c]) for c in columns] for row in rows)]
    return "\n".join("\t".join(line) for line in lines)
