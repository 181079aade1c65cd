"""Read results from a spreadsheet: one row for each player at each table."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, time
from functools import partial

from django.utils.translation import gettext as _

from leagues.files import bgstats, catalogue, cells, limits, progress
from leagues.files.cells import read_cell
from leagues.files.dates import read_dates, read_time
from leagues.files.plays import BOT, GUEST, MEMBER, Play, Seat, check_nobody_twice, shared_places
from leagues.files.report import BadCell, Refused, Report
from leagues.files.sheet import Columns, Record, read_records, read_rows
from leagues.files.text import keyword, quoted

COLUMNS = Columns(
    {
        "date": "played played-on date-played day datum fecha",
        "time": "uhrzeit heure hora",
        "round": "runde ronde",
        "table": "table-no table-number match tisch tafel mesa",
        "game": "game-name spiel jeu spel juego",
        "variant": "variante mode version",
        "player": "player-name name spieler joueur speler jugador",
        "place": "rank position placing pos platz plaats puesto",
        "score": "monkeys cards",
        "won": "winner",
        "abandoned": "",
        "kind": "",
        "rated": "",
        "void": "",
        "archived": "",
        "gentle": "",
    }
)
REQUIRED = ["date", "table", "game", "player", "place"]
_OF_THE_TABLE = ["date", "time", "round", "table", "game", "variant"]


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


def read_results(data: bytes, report: Report) -> list[Play]:
    """The plays of a spreadsheet or a BG Stats export. They are complete only if the report is clear."""
    try:
        limits.check_size(len(data))
        if bgstats.is_json(data):
            return bgstats.read_export(data, report)
        return _read_sheet(data, report)
    except Refused as refusal:
        report.fault(None, str(refusal))
        return []


def _read_sheet(data: bytes, report: Report) -> list[Play]:
    records = read_records(read_rows(data, COLUMNS, report), COLUMNS, REQUIRED, report)
    records = _filled_down([record for record in records if not _is_total(record)])
    if not records:
        raise Refused(_("The file has a header, but no rows below it."))
    dates = read_dates(records, report)
    tables: dict[tuple[date | str, time | None, str, str], list[_Line]] = defaultdict(list)
    for record in progress.counted(_("Checking the rows"), records):
        # Rows with an unreadable date still form their table, so that its other faults are found too.
        day, clock = dates.get(record["date"]) or (record["date"], None)
        clock = read_cell(record, "time", read_time, report) or clock
        label = read_cell(record, "table", cells.read_table, report)
        line = _read_line(record, report)
        if label:
            tables[day, clock, keyword(record["round"]), label].append(line)
    plays = []
    for (day, clock, _round, label), lines in tables.items():
        first = lines[0]
        variant = _check_table(lines, report)
        seats = _placed(lines, report) if variant else []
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


def _is_total(record: Record) -> bool:
    words = {keyword(text) for text in record.cells.values()}
    return not record["game"] and not record["player"] and bool(words & {"total", "totals", "sum", "summe"})


def _filled_down(records: list[Record]) -> list[Record]:
    """Some sheets give a table's details once, in merged cells or on its first row alone."""
    if all(record["date"] or record["table"] or record["game"] for record in records):
        return records
    filled = records[:1]
    for record in records[1:]:
        shared = ["date", "round"] if record["table"] else _OF_THE_TABLE
        if record["table"] and not record["game"]:
            shared += ["game", "variant"]
        if record["date"]:
            shared = []
        filled.append(Record(record.row, record.cells | {c: record[c] or filled[-1][c] for c in shared}))
    return filled


def _read_kind(text: str) -> str:
    if keyword(text) not in ("", MEMBER, GUEST, BOT):
        raise BadCell(_("%s is not a kind of player. Write member, guest or bot.") % quoted(text))
    return keyword(text)


def _read_line(record: Record, report: Report) -> _Line:
    game = read_cell(record, "game", catalogue.read_game, report)
    variant = read_cell(record, "variant", partial(catalogue.read_variant, game), report) if game else None
    won, abandoned, rated, void, gentle = (
        read_cell(record, column, cells.read_yes_or_no, report)
        for column in ("won", "abandoned", "rated", "void", "gentle")
    )
    seat = Seat(
        row=record.row,
        name=read_cell(record, "player", cells.read_name, report) or "",
        place=read_cell(record, "place", cells.read_place, report) or 0,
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


def _placed(lines: list[_Line], report: Report) -> list[Seat]:
    """Both 1, 2, 2, 4 and 1, 2, 2, 3 are understood. Any other gap suggests that a row is missing."""
    given = [line.seat.place for line in lines]
    places = shared_places(given)
    if all(given) and given != places and set(given) != set(range(1, len(set(given)) + 1)):
        message = _("The places at this table are %s. Is a player missing, or a place mistyped?")
        report.fault(lines[0].seat.row, message % ", ".join(map(str, sorted(given))))
    seats = []
    for line, place in zip(lines, places, strict=True):
        if line.won and place > 1 and all(given):
            report.fault(line.seat.row, _("A winner must have place 1."))
        won = place == 1 and not line.seat.abandoned if line.won is None else line.won
        seats.append(replace(line.seat, place=place, won=won))
    return seats
