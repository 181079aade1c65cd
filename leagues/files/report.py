"""All that an import has to say: faults to mend, questions to answer, and notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _


class Refused(Exception):
    """The file cannot be read at all. The message says why."""


class BadCell(ValueError):
    """One cell cannot be understood. The message says why."""


@dataclass(frozen=True)
class Fault:
    row: int | None
    message: str


@dataclass(frozen=True)
class Question:
    """`topic` says what kind of question it is, and `subject` which one of that kind."""

    topic: str
    subject: str
    row: int | None
    text: str
    choices: Mapping[str, str]
    answer: str | None

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.subject}"

    @property
    def options(self) -> list[tuple[str, str]]:
        """For templates, where `choices.items` would find a sheet that is called "items"."""
        return list(self.choices.items())


@dataclass
class Report:
    # By a question's key. "topic:" answers every question of that topic.
    answers: Mapping[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stray_names: list[tuple[int, str]] = field(default_factory=list)  # From tables that have a fault.
    counts_plays: bool = False  # A BG Stats export has plays, not rows.
    is_cut_off: bool = False  # The file has more columns than are read.

    def fault(self, row: int | None, message: str) -> None:
        self.faults.append(Fault(row, message))

    def ask(
        self,
        topic: str,
        subject: str,
        row: int | None,
        text: str,
        choices: Mapping[str, str],
        default: str | None = None,
    ) -> str | None:
        """Note the question, and give its answer if there is one."""
        given = self.answers.get(f"{topic}:{subject}") or self.answers.get(f"{topic}:")
        answer = given if given in choices else default
        self.questions.append(Question(topic, subject, row, text, choices, answer))
        return answer

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]

    @property
    def is_clear(self) -> bool:
        return not self.faults and not self.open_questions

    def located(self, row: int | None, message: str) -> str:
        if row is None:
            return message
        pattern = _("Play %(row)d: %(message)s") if self.counts_plays else _("Row %(row)d: %(message)s")
        return pattern % {"row": row, "message": message}

    def fault_lines(self) -> list[str]:
        in_order = sorted(self.faults, key=lambda fault: fault.row or 0)
        return [self.located(fault.row, fault.message) for fault in in_order]
