"""Read a roster: one row for each person, or just a list of names."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from leagues.files import limits, progress
from leagues.files.cells import read_cell, read_name
from leagues.files.plays import is_deleted
from leagues.files.report import BadCell, Refused, Report
from leagues.files.sheet import Columns, Record, read_records, read_rows
from leagues.files.text import clean, keyword, name_key, quoted
from leagues.files.workbook import Rows

COLUMNS = Columns(
    {
        "name": "full-name player-name display-name player names players pupil student spieler naam nombre",
        "first name": "given-name forename first vorname prenom voornaam",
        "last name": "surname family-name last nachname nom achternaam apellido",
        "role": "rolle rol",
        "email": "email-address mail courriel correo",
    }
)
_ROLES = {
    "owner": "owner",
    **dict.fromkeys(["organiser", "organizer", "organisator"], "organiser"),
    **dict.fromkeys(["", "member", "player", "child", "mitglied", "membre"], "member"),
}


@dataclass(frozen=True, slots=True)
class Person:
    row: int
    name: str
    role: str
    email: str
    archived: bool = False


def read_roster(data: bytes, report: Report) -> list[Person]:
    """The people in the file. The list is complete only if the report is clear."""
    try:
        records = _records(read_rows(data, COLUMNS, report), report)
    except Refused as refusal:
        report.fault(None, str(refusal))
        return []
    people: dict[str, Person] = {}
    for record in progress.counted(_("Checking the rows"), records):
        name = read_cell(record, "name", read_name, report)
        role = read_cell(record, "role", _read_role, report)
        email = read_cell(record, "email", _read_email, report)
        if name and is_deleted(name):
            report.fault(
                record.row, _("%s stands for someone who was deleted, and cannot join.") % quoted(name)
            )
        elif name and name_key(name) in people:
            message = _("%(name)s is also in row %(row)d. If they are two people, add an initial to one.")
            report.fault(record.row, message % {"name": quoted(name), "row": people[name_key(name)].row})
        elif name:
            people[name_key(name)] = Person(record.row, name, role or "member", email or "")
    return list(people.values())


def _records(rows: Rows, report: Report) -> list[Record]:
    index, found = COLUMNS.header(rows)
    # In a list with no header, "player" is not a heading but one of a column of roles.
    at = found.get("name", 0)
    if not found or (
        at and all(keyword("".join(cells[at : at + 1])) in _ROLES for _row, cells in rows[index:])
    ):
        limits.check_rows(len(rows))
        return [_without_header(number, cells, report) for number, cells in rows]
    if "first name" not in found and "last name" not in found:
        return read_records(rows, COLUMNS, ["name"], report)
    return [_with_whole_name(record) for record in read_records(rows, COLUMNS, [], report)]


def _with_whole_name(record: Record) -> Record:
    """Beside "Vorname", "Name" is the last name; beside "Surname", it is the first."""
    first, name, last = record["first name"], record["name"], record["last name"]
    if name and all(f" {name_key(part)} " in f" {name_key(name)} " for part in (first, last) if part):
        return record
    parts = (first, last) if first and last else (first, name, last)
    return Record(record.row, record.cells | {"name": " ".join(filter(None, parts))})


def _without_header(row: int, cells: list[str], report: Report) -> Record:
    """Tell the cells apart by what is in them. The numbers or bullets of a list are dropped."""
    found: dict[str, str] = {}
    for text in filter(None, map(clean, cells)):
        if len(cells) > 1 and not found and text.rstrip(".").isdigit():
            continue
        if "name" in found and "@" in text:
            column = "email"
        elif "name" in found and keyword(text) in _ROLES:
            column = "role"
        else:
            column, text = "name", re.sub(r"^([0-9]{1,3}[.)]|[-*•]) ", "", text)
        if column in found:
            message = _("It is not clear what %s is. Give each name a line, or add a header with “name”.")
            report.fault(row, message % quoted(text))
            break
        found[column] = text
    return Record(row, found)


def _read_role(text: str) -> str:
    if keyword(text) not in _ROLES:
        raise BadCell(_("%s is not a role. Write member or organiser, or nothing.") % quoted(text))
    return _ROLES[keyword(text)]


def _read_email(text: str) -> str:
    address = text.removeprefix("mailto:").strip("<>")
    if address in ("", "-", "–"):
        return ""
    try:
        validate_email(address if len(address) <= 254 else "")
    except ValidationError as error:
        raise BadCell(_("%s is not an email address.") % quoted(text)) from error
    return address
