"""What each column of a sheet is taken for. The importer guesses, and the organiser has the last word."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from django.utils.translation import gettext as _

from leagues.files import limits
from leagues.files.report import Refused, Report, UnclearColumns, digest
from leagues.files.text import clean, keyword, quoted
from leagues.files.workbook import Rows

IGNORE = "ignore"
YES, NO = "yes", "no"
_SHOWN_ROWS = 3
_SAMPLED_CELLS = 200


class Sheet:
    """The rows under a header, and the role of each column."""

    def __init__(self, rows: Rows, header: int | None) -> None:
        """`header` is the index of the row of headings, if there is one."""
        if header is None:
            self.header_row, self.headings, self.body = 0, [""] * max(len(cells) for _n, cells in rows), rows
        else:
            self.header_row, headings = rows[header]
            self.headings = [clean(heading) for heading in headings]
            self.body = [(number, cells) for number, cells in rows[header + 1 :] if cells != headings]
        self.roles = [IGNORE] * len(self.headings)
        self._samples: dict[int, list[str]] = {}
        limits.check_rows(len(self.body))
        if not self.body:
            raise Refused(_("The file has a header, but no rows below it."))

    def sample(self, at: int) -> list[str]:
        """A column's first cells that are not empty. A line break in one is shown as a semicolon."""
        cells = (
            clean(cells[at].strip().replace("\n", "; "))
            for _n, cells in self.body
            if at < len(cells) and cells[at]
        )
        if at not in self._samples:
            self._samples[at] = list(islice(filter(None, cells), _SAMPLED_CELLS))
        return self._samples[at]

    def choose(self, guesses: Sequence[str | None], labels: Mapping[str, str], report: Report) -> None:
        """A guess of None leaves the question open."""
        choices = {**labels, IGNORE: _("Not used")}
        unused = []
        for at, (heading, guess) in enumerate(zip(self.headings, guesses, strict=True)):
            if not heading and not self.sample(at):
                continue
            title = heading[:60] or _("Column %d") % (at + 1)
            first = [clean("".join(cells[at : at + 1])[:60]) for _n, cells in self.body[:_SHOWN_ROWS]]
            # With the heading in its key, an answer does not pass to another sheet's column.
            subject, also = f"{at + 1}-{digest(keyword(heading))[:6]}", [keyword(heading) or "?", str(at + 1)]
            role = report.ask("column", subject, None, title, choices, guess, also=also, cells=first)
            self.roles[at] = role or IGNORE
            if role == IGNORE:
                unused.append(quoted(title))
        if unused:
            report.notes.append(_("These columns are not used: %s.") % ", ".join(unused))

    def check_once_each(self, but: Collection[str], labels: Mapping[str, str]) -> None:
        for role in self.roles:
            if role != IGNORE and role not in but and self.roles.count(role) > 1:
                message = _("The file has two columns for %s. Choose one of them.")
                raise UnclearColumns(message % quoted(labels.get(role, role)))

    def cells(self, role: str, row: list[str]) -> list[str]:
        """As they were typed, from each column that has the role."""
        return [row[at] if at < len(row) else "" for at, each in enumerate(self.roles) if each == role]

    def named_cells(self, report: Report) -> list[tuple[int, dict[str, str], list[str]]]:
        """Each row that has something in a used column: its number, its tidied cells by role, and itself."""
        used = [(at, role) for at, role in enumerate(self.roles) if role != IGNORE]
        found = []
        for number, cells in self.body:
            if any(map(str.strip, cells[len(self.headings) :])):
                report.fault(number, _("It has more cells than the header. Is there a comma in a name?"))
            if any(cells[at].strip() for at, _role in used if at < len(cells)):
                found.append(
                    (number, {role: clean(cells[at]) for at, role in used if at < len(cells)}, cells)
                )
        if not found:
            raise UnclearColumns(_("The columns that are used are empty. Choose others."))
        return found


def ask_for_header(rows: Rows, index: int, guess: str | None, report: Report) -> int | None:
    """The index again, if that row holds headings. The club's choices for them count from here on."""
    number, cells = rows[index]
    report.recall([keyword(cell) for cell in cells if cell.strip()])
    text = _("Is %s a heading?") % quoted(", ".join(filter(None, map(clean, cells))))
    choices = {YES: _("Yes, a heading"), NO: _("No, import this row too")}
    if report.ask("header", "", number, text, choices, guess) != YES:
        return None
    if index:
        report.notes.append(_("Rows above the headings, left out: %d.") % index)
    return index
