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
from leagues.files.names import NEW, SAME
from leagues.files.report import Refused, Report
from leagues.files.writing import Value

_PROGRESS_WIDTH = 50


class ImportCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", metavar="SLUG")
        parser.add_argument(
            "--dry-run", action="store_true", help="print the rows as understood; store nothing"
        )
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--near-names", choices=[SAME, NEW], help="who a name nearly a member's is")
        parser.add_argument("--sheet", help="which sheet of a workbook")
        parser.add_argument(
            "--answer", action="append", default=[], metavar="KEY=CHOICE", help="answer a question"
        )

    def answers(self, options: dict[str, Any]) -> dict[str, str]:
        given = dict(answer.rpartition("=")[::2] for answer in options["answer"])
        return {"name:": options["near_names"], "sheet:": options["sheet"]} | given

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
        report = Report(self.answers(options))
        rows = self.examine(_contents(options["file"]), club, report)
        _end_progress()
        for note in report.notes:
            self.stderr.write(note, style_func=str)
        if not report.is_clear:
            raise CommandError("\n".join(["Nothing was stored.", *report.fault_lines(), *_questions(report)]))
        if club is None or options["dry_run"]:
            self.stdout.write(json.dumps(rows, default=str) if options["json"] else _as_text(rows))
            return
        try:
            counts = self.store(club)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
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


def _questions(report: Report) -> list[str]:
    lines = []
    for question in report.open_questions:
        lines.append(report.located(question.row, question.text))
        for choice, label in question.choices.items():
            flag = f"--{question.topic} {shell.quote(choice)}"
            general = f"--answer {shell.quote(f'{question.key}={choice}')}"
            lines.append(f"  {label}: {general if question.subject else flag}")
    return lines


def _as_text(rows: Sequence[dict[str, Value]]) -> str:
    """Tab-separated, without the columns that no row uses."""
    columns = (
        [column for column in rows[0] if any(row[column] not in (None, "") for row in rows)] if rows else []
    )
    lines = [columns, *(["" if row[c] is None else str(row[c]) for c in columns] for row in rows)]
    return "\n".join("\t".join(line) for line in lines)
