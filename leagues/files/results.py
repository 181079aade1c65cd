"""Read results from a file. A sheet of any layout arrives here as a row for each player at each table."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.dates import written
from leagues.files import bgg, bgstats, catalogue, cells, limits, progress
from leagues.files.cells import read_cell
from leagues.files.dates import read_dates, read_time
from leagues.files.layouts import read_seats
from leagues.files.names import spell_alike
from leagues.files.places import placed
from leagues.files.plays import BOT, GUEST, MEMBER, Play, Seat, check_nobody_twice
from leagues.files.report import KEEP, LEAVE_OUT, BadCell, Refused, Report
from leagues.files.result_columns import COLUMNS, REQUIRED
from leagues.files.sheet import Record
from leagues.files.text import keyword, name_key, quoted

__all__ = ["COLUMNS", "REQUIRED", "read_results"]

_TableKey = tuple[date | str, time | None, str, str, str]  # day, time, label, round, and the match's row


@dataclass(frozen=True, slots=True)
class _Line:
    """One row. What could not be read is None or empty, so that the rest can still be checked."""

    seat: Seat
    won: bool | None
    game: str | None
    variant: str | None
    rated: bool | None
    void: bool | None
    gentle: bool | None


def read_results(data: bytes, report: Report, known: Collection[str] = ()) -> list[Play]:
    """The file's plays, complete only if the report is clear. `known` are the keys of the club's names."""
    try:
        limits.check_size(len(data))
        if bgstats.is_json(data):
            plays = bgstats.read_export(data, report)
        elif bgg.is_list_of_plays(data):
            plays = bgg.read_plays(data, report)
        else:
            plays = _read_tables(read_seats(data, report), report)
    except Refused as refusal:
        report.refuse(refusal)
        return []
    plays = _usable(plays, report)
    return plays if report.is_export else _spelled_alike(_not_in_the_future(plays, report), known, report)


def _usable(plays: list[Play], report: Report) -> list[Play]:
    faulty = {fault.row for fault in report.faults}
    usable = [play for play in plays if faulty.isdisjoint(seat.row for seat in play.seats)]
    if usable:
        report.offer_to_leave_out()
    return usable if report.left_out else plays


def _not_in_the_future(plays: list[Play], report: Report) -> list[Play]:
    tomorrow = timezone.now().date() + timedelta(days=1)  # It is today somewhere.
    later = [play for play in plays if play.day > tomorrow]
    if not later:
        return plays
    text = _("%(day)s is in the future. Results with such a date: %(count)d.")
    text %= {"day": written(later[0].day, "long date"), "count": len(later)}
    choices = {LEAVE_OUT: _("Leave them out"), KEEP: _("Import them all the same")}
    if report.ask("future", "", later[0].row, text, choices) != LEAVE_OUT:
        return plays
    report.left_out += [report.located(play.row, _("The date is in the future.")) for play in later]
    return [play for play in plays if play.day <= tomorrow]


def _spelled_alike(plays: list[Play], known: Collection[str], report: Report) -> list[Play]:
    members = [(at, seat) for at, play in enumerate(plays) for seat in play.seats if seat.kind == MEMBER]
    tables = defaultdict(set)
    for at, seat in members:
        tables[name_key(seat.name)].add(at)
    names = ((seat.row, seat.name) for _at, seat in members)
    spelling = spell_alike(names, known, report, lambda one, other: not tables[one].isdisjoint(tables[other]))
    for at in sorted({at for key in spelling for at in tables[key]}):
        seats = [replace(seat, name=spelling.get(name_key(seat.name), seat.name)) for seat in plays[at].seats]
        check_nobody_twice([(seat.row, seat.name) for seat in seats if seat.kind == MEMBER], report)
        plays[at] = replace(plays[at], seats=seats)
    return plays


def _read_tables(records: list[Record], report: Report) -> list[Play]:
    dates = read_dates(records, report)
    tables: dict[_TableKey, list[Record]] = defaultdict(list)
    for record in records:
        # Rows with an unreadable date still form their table, so that its other faults are found too.
        day, clock = dates.get(record["date"]) or (record["date"], None)
        clock = read_cell(record, "time", read_time, report) or clock
        label = read_cell(record, "table", cells.read_table, report) or ""
        tables[day, clock, label, keyword(record["round"]), record["match"]].append(record)
    _check_neighbours(tables, report)
    plays = []
    for (day, clock, label, *_apart), rows in progress.counted(_("Checking the rows"), tables.items()):
        has_places = any(record["place"] for record in rows)
        lines = [_read_line(record, has_places, report) for record in rows]
        first = lines[0]
        variant = _check_table(lines, report) if label else None
        seats = [line.seat for line in lines]
        if variant and (not has_places or any(seat.place for seat in seats)):
            seats = placed(seats, [line.won for line in lines], report)
        if isinstance(day, date) and first.game and variant:
            rated, void, gentle = first.rated is not False, bool(first.void), bool(first.gentle)
            plays.append(
                Play(
                    first.seat.row, day, clock, label, first.game, variant, seats, rated, void, gentle=gentle
                )
            )
        else:
            report.stray_names += _members(lines)
    return plays


def _check_neighbours(tables: dict[_TableKey, list[Record]], report: Report) -> None:
    """If a row with no date or table were left out alone, its table would be stored without it."""
    key_of = {record.row: key for key, rows in tables.items() for record in rows if not record["match"]}
    for row, (day, _clock, label, *_apart) in key_of.items():
        if label and isinstance(day, date):
            continue
        for near in (row - 1, row + 1):
            near_day, _clock, near_label, *_apart = key_of.get(near, (day, None, label))
            if (
                isinstance(near_day, date)
                and near_label
                and (near_label == label or (near_day == day and not label))
            ):
                report.fault(near, _("Row %d may belong to this table.") % row)


def _read_kind(text: str) -> str:
    if keyword(text) not in ("", MEMBER, GUEST, BOT):
        # Translators: keep "member", "guest" and "bot" in English, as the cells must have them
        raise BadCell(_("%s is not a kind of player. Write member, guest or bot.") % quoted(text))
    return keyword(text)


def _read_line(record: Record, has_place: bool, report: Report) -> _Line:
    game = read_cell(record, "game", catalogue.read_game, report)
    variant = read_cell(record, "variant", partial(catalogue.read_variant, game), report) if game else None
    won, abandoned, rated, void, gentle = (
        read_cell(record, column, cells.read_yes_or_no, report)
        for column in ("won", "abandoned", "rated", "void", "gentle")
    )
    seat = Seat(
        row=record.row,
        name=read_cell(record, "player", cells.read_name, report) or "",
        place=(read_cell(record, "place", cells.read_place, report) or 0) if has_place else 0,
        won=False,
        score=read_cell(record, "score", cells.read_score, report),
        abandoned=bool(abandoned),
        kind=read_cell(record, "kind", _read_kind, report) or MEMBER,
        archived=bool(read_cell(record, "archived", cells.read_yes_or_no, report)),
    )
    return _Line(seat, won, game, variant, rated, void, gentle)


def _members(lines: list[_Line]) -> list[tuple[int, str]]:
    return [(line.seat.row, line.seat.name) for line in lines if line.seat.name and line.seat.kind == MEMBER]


def _check_table(lines: list[_Line], report: Report) -> str | None:
    """The table's variant, if its rows agree and its size is legal."""
    check_nobody_twice(_members(lines), report)
    known = [line for line in lines if line.game and line.variant is not None]
    if not known:
        return None
    first = next((line for line in known if line.variant), known[0])
    others = [line for line in known if line.game != first.game or line.variant not in ("", first.variant)]
    for line in others:
        message = _("Row %d has the same table, but another game or variant. Give each match its own number.")
        report.fault(line.seat.row, message % first.seat.row)
    if others or not first.game:
        return None
    try:
        variant = first.variant or catalogue.usual_variant(first.game)
        return catalogue.variant_at_table(first.game, variant, len(lines), adapt=not first.variant)
    except BadCell as error:
        report.fault(lines[0].seat.row, str(error))
        return None
