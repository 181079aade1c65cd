"""Read a roster: one row for each person, or just a list of names."""

from collections.abc import Collection
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from leagues.files import progress
from leagues.files.cells import read_cell, read_name
from leagues.files.names import spell_alike
from leagues.files.plays import is_deleted
from leagues.files.report import LEAVE_OUT, BadCell, Refused, Report
from leagues.files.roster_columns import COLUMNS, ROLES, read_people
from leagues.files.sheet import Record
from leagues.files.text import keyword, name_key, quoted

__all__ = ["COLUMNS", "Person", "read_roster"]


@dataclass(frozen=True, slots=True)
class Person:
    row: int
    name: str
    role: str
    email: str
    archived: bool = False


def read_roster(data: bytes, report: Report, known: Collection[str] = ()) -> list[Person]:
    """The file's people, complete only if the report is clear. `known` are the keys of the club's names."""
    try:
        records = read_people(data, report)
    except Refused as refusal:
        report.refuse(refusal)
        return []
    people: dict[str, Person] = {}
    left_out = 0
    for record in progress.counted(_("Checking the rows"), records):
        role = _role(record, report)
        if role == LEAVE_OUT:
            left_out += 1
            continue
        name = read_cell(record, "name", read_name, report)
        email = read_cell(record, "email", _read_email, report)
        if name and is_deleted(name):
            report.fault(
                record.row, _("%s stands for someone who was deleted, and cannot join.") % quoted(name)
            )
        elif name and name_key(name) in people:
            message = _("%(name)s is also in row %(row)d. If they are two people, add an initial to one.")
            report.fault(record.row, message % {"name": quoted(name), "row": people[name_key(name)].row})
        elif name:
            people[name_key(name)] = Person(record.row, name, role, email or "")
    if left_out:
        report.notes.append(_("People who are left out for their role: %d.") % left_out)
    faulty = {fault.row for fault in report.faults}
    if any(person.row not in faulty for person in people.values()):
        report.offer_to_leave_out()
    if report.left_out:
        people = {key: person for key, person in people.items() if person.row not in faulty}
    twice = spell_alike(((person.row, person.name) for person in people.values()), known, report)
    return [person for key, person in people.items() if key not in twice]


def _role(record: Record, report: Report) -> str:
    word = keyword(record["role"])
    if word in ROLES:
        return ROLES[word]
    text = _("%s is not a role here. What becomes of those who have it?") % quoted(record["role"])
    choices = {LEAVE_OUT: _("Leave them out"), "member": _("Members"), "organiser": _("Organisers")}
    return report.ask("role", word, record.row, text, choices) or "member"


def _read_email(text: str) -> str:
    address = text.removeprefix("mailto:").strip("<>")
    if address in ("", "-", "–"):
        return ""
    try:
        validate_email(address if len(address) <= 254 else "")
    except ValidationError as error:
        raise BadCell(_("%s is not an email address.") % quoted(text)) from error
    return address
