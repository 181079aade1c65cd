"""All that an import has to say: faults to mend, questions to answer, and notes."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

KEEP, LEAVE_OUT = "keep", "leave-out"


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:24]


def kept_key(topic: str, subject: str) -> str:
    """A question's key as a club keeps it. The subject comes from a cell, which may name a child."""
    return f"{topic}:{digest(subject)}"


class Refused(Exception):
    """The file cannot be read at all. The message says why."""


class UnclearColumns(Refused):
    """The file needs no mending: the organiser can say what its columns are."""


class BadCell(ValueError):
    """One cell cannot be understood. The message says why."""


@dataclass(frozen=True)
class Fault:
    row: int | None
    message: str
    is_about_columns: bool = False


@dataclass(frozen=True)
class Question:
    """`topic` says what kind of question it is, and `subject` which one of that kind."""

    topic: str
    subject: str
    row: int | None
    text: str
    choices: Mapping[str, str]  # Empty, if the answer is a date.
    answer: str | None
    guess: str | None = None  # The answer if nobody gives one.
    cells: Sequence[str] = ()  # The first ones of a column that is asked about.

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
    is_export: bool = False  # This site wrote the file, so its names, dates and places are not in doubt.
    left_out: list[str] = field(default_factory=list)  # The faults of rows that the organiser does without.
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Earlier answers, by headings.
    headings: str = ""  # The digest of this file's.
    _asked: dict[str, Question] = field(default_factory=dict, repr=False)

    def fault(self, row: int | None, message: str) -> None:
        self.faults.append(Fault(row, message))

    def refuse(self, refusal: Refused) -> None:
        self.faults.append(Fault(None, str(refusal), isinstance(refusal, UnclearColumns)))

    def recall(self, headings: Sequence[str]) -> None:
        self.headings = digest(*headings)
        if self.recalled:
            self.notes.append(_("Your choices for the last file of this kind are used again."))

    @property
    def recalled(self) -> Mapping[str, str]:
        return self.remembered.get(self.headings, {})

    def ask(
        self,
        topic: str,
        subject: str,
        row: int | None,
        text: str,
        choices: Mapping[str, str],
        default: str | None = None,
        *,
        also: Sequence[str] = (),
        cells: Sequence[str] = (),
    ) -> str | None:
        """Note the question, once, and give its answer if there is one. `also` name the subject too."""
        key = f"{topic}:{subject}"
        if key not in self._asked:
            given = [self.answers.get(f"{topic}:{each}") for each in (subject, *also, "")]
            given.append(self.recalled.get(kept_key(topic, subject)))
            answer = next((each for each in given if each in choices), default)
            self._asked[key] = Question(topic, subject, row, text, choices, answer, default, cells)
            self.questions.append(self._asked[key])
        return self._asked[key].answer

    def offer_to_leave_out(self) -> None:
        """For when the other rows can be used. The faults may then move to `left_out`."""
        choices = {LEAVE_OUT: _("Leave these out")}
        if self.faults and self.ask("unusable", "", None, _("The rest can be imported."), choices):
            self.left_out = self.fault_lines()
            self.faults.clear()
            self.stray_names.clear()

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
        # A row that holds a whole match has a fault of its date once for each player.
        return [self.located(fault.row, fault.message) for fault in dict.fromkeys(in_order)]
