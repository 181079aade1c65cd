"""Turns a roster, with any headings or none, into one kind of row: a name, a role and an email."""

import re

from django.utils.translation import gettext as _

from clubs.headings import FIRST_NAME, LAST_NAME, NAME, may_be_a_title, name_heading, stands_out
from leagues.files.columns import IGNORE, NO, YES, Sheet, ask_for_header
from leagues.files.report import KEEP, LEAVE_OUT, Report, UnclearColumns
from leagues.files.sheet import Columns, Record, read_rows
from leagues.files.text import clean, keyword, name_key, quoted, without_accents, word_set
from leagues.files.workbook import Rows

TURN = "turn"
ROLES = {
    "owner": "owner",
    **dict.fromkeys(word_set("organiser organizer organisator organisateur organizador"), "organiser"),
    **dict.fromkeys(
        word_set(
            "member player child pupil student learner mitglied spieler kind schuler schulerin membre "
            "joueur enfant eleve lid speler leerling miembro jugador alumno alumna estudiante"
        ),
        "member",
    ),
    "": "member",
}
# What gradebooks write in the column of names. The second kind only count beside one of the first.
_NOT_PEOPLE = word_set(
    "date dates points total totals sum average mean median maximum minimum count weight "
    "weighting category datum punkte summe gesamt durchschnitt anzahl moyenne bareme coefficient "
    "effectif punten totaal gemiddelde aantal weging fecha puntos promedio"
)
_BESIDE_THOSE = word_set("max min due possible class grand overall of out score available de des")
_TITLES = word_set("mr mrs ms miss mx master mstr dr")
_LAST_AND_FIRST = re.compile(
    r"(?i)([^\W\d][^,\d]*?) ?, ?(?!(?:jn?r|sn?r|ii|iii|iv|phd|md)\.?$)([^\W\d][^,\d]*)"
)


class _RosterColumns(Columns):
    def unlisted(self, heading: str) -> str | None:
        if re.fullmatch(r"(primer|segundo|1er|2o)apellido|apellido([12]|paterno|materno)", keyword(heading)):
            return LAST_NAME
        return name_heading(heading)


COLUMNS = _RosterColumns(
    {
        NAME: "full-name player-name display-name player names players pupil student spieler naam nombre",
        FIRST_NAME: "given-name forename first vorname prenom voornaam",
        LAST_NAME: "surname family-name last nachname nom achternaam apellido",
        "prefix": "tussenvoegsel tussenv tussenvoegsels voorvoegsel voorvoegsels namenszusatz",
        "role": "rolle rol user-role user-type",
        "email": "email-address mail courriel correo email-adresse email-adres adresse-email "
        "correo-electronico",
    }
)


def labels() -> dict[str, str]:
    return {
        NAME: _("Name"),
        FIRST_NAME: _("First name"),
        LAST_NAME: _("Last name"),
        "prefix": _("Prefix, such as “van”"),
        "role": _("Role"),
        "email": _("Email"),
    }


def read_people(data: bytes, report: Report) -> list[Record]:
    sheet = _open(read_rows(data, COLUMNS, report), report)
    sheet.check_once_each([LAST_NAME], labels())
    if not {NAME, FIRST_NAME, LAST_NAME} & set(sheet.roles):
        raise UnclearColumns(_("Choose the column that holds the names."))
    records, left_out = [], []
    for number, cells, typed in sheet.named_cells(report):
        cells[LAST_NAME] = clean(" ".join([cells.get("prefix", ""), *sheet.cells(LAST_NAME, typed)]))
        record = Record(number, cells)
        name = _whole_name(record)
        if _is_no_person(name) or _is_doubted(record, name, typed, sheet, report):
            left_out.append(quoted(name))
        else:
            records.append(Record(number, cells | {NAME: name}))
    if left_out:
        report.notes.append(_("These rows are not people, and are left out: %s.") % ", ".join(left_out[:50]))
    _turn_round(records, report)
    return records


def _open(rows: Rows, report: Report) -> Sheet:
    index, found = COLUMNS.header(rows)
    # In a list with no header, "player" is not a heading but one of a column of roles.
    at = found.get(NAME, 0)
    are_roles = len(found) == 1 and at and keyword(rows[index][1][at]) in ROLES
    words = [keyword("".join(cells[at : at + 1])) for _n, cells in rows] if are_roles else []
    if words == ["member"] or sum(word in ROLES for word in words) > max(1, len(rows) / 2):
        found = {}
    plain = None if found else _as_plain_list(rows)
    if found:
        guess: str | None = YES
    else:
        index, first = 0, [cell for cell in map(clean, rows[0][1]) if cell]
        is_title = may_be_a_title(first[0] if first else "") or stands_out(
            [cells[0] for _n, cells in plain or []]
        )
        guess = None if is_title or (not plain and _may_head_columns(rows)) else NO
    header = ask_for_header(rows, index, guess, report)
    if header is None and plain:
        sheet = Sheet(plain, None)
        sheet.choose([NAME, "role", "email"], labels(), report)
        return sheet
    sheet = Sheet(rows, header)
    sheet.choose(_by_headings(sheet) if found and header is not None else _by_cells(sheet), labels(), report)
    return sheet


def _may_head_columns(rows: Rows) -> bool:
    """The first row has only words, or has a word above a number."""
    first, second = (list(map(clean, cells)) for _n, cells in (rows[0], rows[min(1, len(rows) - 1)]))
    return not re.search("[0-9@]", "".join(first)) or any(
        below.isdigit() and any(map(str.isalpha, above)) for above, below in zip(first, second, strict=False)
    )


def _as_plain_list(rows: Rows) -> Rows | None:
    """Each row as name, role and email, if that is all that they hold. Numbers and bullets are dropped."""
    listed = []
    for number, cells in rows:
        found: dict[int, str] = {}
        for text in filter(None, map(clean, cells)):
            if len(cells) > 1 and not found and text.rstrip(".").isdigit():
                continue
            at = 0 if not found else 2 if "@" in text else 1 if keyword(text) in ROLES else 0
            if at in found:
                return None
            found[at] = re.sub(r"^([0-9]{1,3}[.)]|[-*•]) ", "", text)
        listed.append((number, [found.get(at, "") for at in range(3)]))
    return listed


def _by_headings(sheet: Sheet) -> list[str]:
    headings = ["" if _misleads(sheet, at) else heading for at, heading in enumerate(sheet.headings)]
    is_spanish = sum("apellido" in keyword(heading) for heading in headings) > 1
    return COLUMNS.roles(headings, several=[LAST_NAME] if is_spanish else [])


def _misleads(sheet: Sheet, at: int) -> bool:
    """Under "Student" there may be a number, under "Prefix" a title, and a nickname beside the name."""
    heading, cells = keyword(sheet.headings[at]), sheet.sample(at)
    if heading == "prefix":
        return not _TITLES.isdisjoint(map(keyword, cells))
    if "preferred" in heading and NAME in map(COLUMNS.role_of, sheet.headings):
        return True
    return len(sheet.headings) > 1 and bool(cells) and all(map(str.isdigit, cells))


def _by_cells(sheet: Sheet) -> list[str | None]:
    """The first column of words has the names. Any other could be a part of them, so it is asked about."""
    roles: list[str | None] = []
    for at in range(len(sheet.headings)):
        cells = sheet.sample(at)
        if 2 * sum("@" in cell for cell in cells) > len(cells) and "email" not in roles:
            roles.append("email")
        elif 2 * sum(bool(re.search("[0-9@]", cell)) for cell in cells) >= len(cells):
            roles.append(IGNORE)
        elif 2 * sum(keyword(cell) in ROLES for cell in cells) >= len(cells) and "role" not in roles:
            roles.append("role")
        else:
            roles.append(None if NAME in roles else NAME)
    return roles


def _whole_name(record: Record) -> str:
    """Beside "Vorname", "Name" is the last name; beside "Surname", it is the first."""
    first, name, last = record[FIRST_NAME], record[NAME], record[LAST_NAME]
    if name and all(f" {name_key(part)} " in f" {name_key(name)} " for part in (first, last) if part):
        return name
    if first and name and last == record["prefix"]:
        return " ".join(filter(None, (first, last, name)))
    return " ".join(filter(None, (first, last) if first and last else (first, name, last)))


def _is_no_person(name: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", without_accents(name[:100]).lower()))
    if words & _NOT_PEOPLE:
        return all(word in _NOT_PEOPLE or word in _BESIDE_THOSE or name_heading(word) for word in words)
    return bool(name_heading(name))


def _is_doubted(record: Record, name: str, typed: list[str], sheet: Sheet, report: Report) -> bool:
    """A gradebook's own rows have a label for half a name, and figures in the unused columns."""
    parts = [record[role] for role in (NAME, FIRST_NAME, LAST_NAME) if role in sheet.roles]
    has_half_a_name = len(parts) > 1 and not record[NAME] and sum(map(bool, parts)) == 1
    has_only_figures = (
        has_half_a_name and not record["email"] and any(map(str.strip, sheet.cells(IGNORE, typed)))
    )
    was_asked_about = not sheet.header_row and record.row == sheet.body[0][0]
    if was_asked_about or not (has_only_figures or may_be_a_title(name)):
        return False
    choices = {KEEP: _("Yes, add them"), LEAVE_OUT: _("No, leave this row out")}
    return (
        report.ask("person", name_key(name), record.row, _("Is %s a person?") % quoted(name), choices) != KEEP
    )


def _turn_round(records: list[Record], report: Report) -> None:
    """From "Lee, Ann" to "Ann Lee"."""
    turned = {}
    for record in records:
        if match := _LAST_AND_FIRST.fullmatch(record[NAME][:200]):
            turned[record[NAME]] = f"{match[2]} {match[1]}"
    if not turned:
        return
    written, meant = next(iter(turned.items()))
    text = _("How shall names like %s be written?") % quoted(written)
    if report.ask("commas", "", None, text, {TURN: meant[:60], KEEP: written[:60]}, TURN) == TURN:
        message = _("Names with a comma are turned round: %(written)s is %(meant)s.")
        report.notes.append(message % {"written": quoted(written), "meant": quoted(meant)})
        for record in records:
            record.cells[NAME] = turned.get(record[NAME], record[NAME])
