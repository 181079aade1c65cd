"""Turns a sheet of results, in any layout, into one kind of row: a player at a table."""

from collections import Counter
from itertools import pairwise

from django.utils.translation import gettext as _

from leagues.files import catalogue, limits
from leagues.files.blocks import under_one_header, without_totals
from leagues.files.cells import says_yes, split_names
from leagues.files.columns import IGNORE, NO, YES, Sheet, ask_for_header
from leagues.files.dates import ask_for_date, is_date
from leagues.files.match_rows import DRAWS, MatchRows
from leagues.files.report import BadCell, Refused, Report, UnclearColumns
from leagues.files.result_columns import COLUMNS, guess_roles, labels
from leagues.files.sheet import Record, read_rows
from leagues.files.text import keyword, name_key, quoted

Row = tuple[int, dict[str, str], list[str]]  # Its number, its cells by role, and its cells as typed.

_OF_THE_TABLE = ["date", "time", "round", "table", "game", "variant"]
_OF_A_PLAYER = ["player", "place", "score", "won"]
_MOST_AT_A_TABLE = 20  # A larger one is a fault anyway, and slow to search.


def read_seats(data: bytes, report: Report) -> list[Record]:
    """Each has a date, a table, a game of ours and a player, and whichever it has of place, score and won."""
    sheet = _open(data, report)
    is_per_player = sheet.roles.count("player") == 1 and not {"players", "own", "next"} & set(sheet.roles)
    _check_columns(sheet, is_per_player, report)
    rows = sheet.named_cells(report)
    undated = sum(not cells.get("date") for _number, cells, _typed in rows)
    if undated and "date" in sheet.roles and not is_per_player:
        report.notes.append(_("Matches with no date, which take the one above: %d.") % undated)
    _fill_down(rows, has_tables="table" in sheet.roles and is_per_player)
    if "date" not in sheet.roles:
        day = ask_for_date(report)
        for _number, cells, _typed in rows:
            cells["date"] = day
    rows = _of_our_games(rows, is_per_player, report)
    if is_per_player:
        return _from_player_rows(rows, sheet, report)
    return _from_match_rows(rows, sheet, report)


def _open(data: bytes, report: Report) -> Sheet:
    rows = read_rows(data, COLUMNS, report)
    index, found = COLUMNS.header(rows)
    is_header = len(found) >= 3 or not any(map(is_date, rows[index][1]))
    header = ask_for_header(rows, index, YES if is_header else NO, report)
    if header is not None:
        rows = under_one_header(rows, header)
    sheet = Sheet(without_totals(rows, header or 0, report), header)
    sheet.choose(guess_roles(sheet), labels(), report)
    report.is_export = {"abandoned", "kind", "rated", "void"} <= set(sheet.roles)
    return sheet


def _check_columns(sheet: Sheet, is_per_player: bool, report: Report) -> None:
    roles = set(sheet.roles)
    sheet.check_once_each(() if is_per_player else (*_OF_A_PLAYER, "own", "next"), labels())
    if not roles & {"player", "players", "own", "next"}:
        raise UnclearColumns(_("Choose the columns that hold the players."))
    if is_per_player and not roles & {"place", "score", "won", "winner"}:
        raise UnclearColumns(_("Choose a column for the place, the score or the winner."))
    if "own" in roles and report.is_cut_off:
        raise Refused(_("Players past the hundredth column would be missing. Split the file."))


def _fill_down(rows: list[Row], has_tables: bool) -> None:
    """Some sheets give a table's details once, in merged cells or on its first row alone."""
    if has_tables and all(c.get("date") or c.get("table") or c.get("game") for _n, c, _typed in rows):
        return
    for (_n, above, _typed), (_n, cells, _typed) in pairwise(rows):
        if cells.get("date"):
            continue
        shared = ["date", "round"] if cells.get("table" if has_tables else "game") else _OF_THE_TABLE
        if not cells.get("game"):
            shared = [*shared, "game", "variant"]
        cells.update({role: above.get(role, "") for role in shared if not cells.get(role)})


def _of_our_games(rows: list[Row], is_per_player: bool, report: Report) -> list[Row]:
    """Their cell "game" is now the game's key."""
    plays = {
        tuple(cells.get(role) for role in _OF_THE_TABLE) if is_per_player else number: cells.get("game", "")
        for number, cells, _typed in rows
    }
    played = Counter(filter(None, plays.values()))
    games = catalogue.map_games(played, report, is_typed=True)
    if others := [name for name in played if name not in games]:
        report.notes.append(_("Plays of other games, left out: %d.") % sum(played[name] for name in others))
    if unnamed := next((number for number, cells, _typed in rows if not cells.get("game")), None):
        games[""] = catalogue.ask_for_game(unnamed if played else None, report)
    kept = [row for row in rows if games.get(row[1].get("game", ""))]
    for _number, cells, _typed in kept:
        cells["game"] = games[cells.get("game", "")]
    return kept


def _from_player_rows(rows: list[Row], sheet: Sheet, report: Report) -> list[Record]:
    records = [Record(number, cells) for number, cells, _typed in rows]
    for record in records:
        if record["winner"]:
            record.cells["won"] = YES if _is_among(record["winner"], record) else NO
    if "table" not in sheet.roles:
        _number_tables(records, _signs_of_tables(rows, sheet), report)
    if "winner" in sheet.roles:
        for table in _by_table(records):
            _mark_winners(table, report)
    return records


def _by_table(records: list[Record]) -> list[list[Record]]:
    groups: dict[tuple[str, ...], list[Record]] = {}
    for record in records:
        groups.setdefault(tuple(record[role] for role in _OF_THE_TABLE), []).append(record)
    return list(groups.values())


def _is_among(winners: str, record: Record) -> bool:
    names = map(name_key, [winners, *split_names(winners)])
    return keyword(winners) in DRAWS or name_key(record["player"]) in names


def _mark_winners(table: list[Record], report: Report) -> None:
    """The winner's name may stand on any of the table's rows."""
    rows = {record["winner"]: record.row for record in table if record["winner"].strip("-–")}
    if not rows or len(table) > _MOST_AT_A_TABLE:
        return
    for winner, row in rows.items():
        if not any(_is_among(winner, record) for record in table):
            report.fault(row, _("%s is not one of this match's players.") % quoted(winner))
    for record in table:
        record.cells["won"] = YES if any(_is_among(winner, record) for winner in rows) else NO


def _signs_of_tables(rows: list[Row], sheet: Sheet) -> dict[str, tuple[str, set[int]]]:
    """Empty rows, or a column such as "Heat", may part a day's rows. Gives each sign's label and rows."""
    steps = [
        (above, row)
        for above, row in pairwise(rows)
        if all(above[1].get(r) == row[1].get(r) for r in _OF_THE_TABLE)
    ]
    filled = {number for number, _typed in sheet.body}
    signs = {"gap": (_("After an empty row"), {row[0] for _above, row in steps if row[0] - 1 not in filled})}
    for at in (at for at, role in enumerate(sheet.roles) if role == IGNORE and sheet.sample(at)):
        changes = {
            row[0] for above, row in steps if row[2][at : at + 1] not in ([], [""], above[2][at : at + 1])
        }
        title = sheet.headings[at] or _("Column %d") % (at + 1)
        signs[f"column-{at + 1}"] = (_("When %s changes") % quoted(title), changes)
    # Nobody plays alone, so what would leave a row by itself is no such sign.
    next_of = {above[0]: row[0] for above, row in steps}
    later = set(next_of.values())
    alone = {row for above, row in next_of.items() if above not in later or row not in next_of}
    return {
        rule: (label, starts)
        for rule, (label, starts) in signs.items()
        if starts and starts.isdisjoint(alone) and starts.isdisjoint(map(next_of.get, starts))
    }


def _number_tables(records: list[Record], signs: dict[str, tuple[str, set[int]]], report: Report) -> None:
    """A day's rows of one game are one match, unless they have two winners, someone twice or a sign."""
    report.notes.append(_("No column numbers the tables. Check who played together."))
    choices = {
        **{rule: label for rule, (label, _starts) in signs.items()},
        "winner": _("At each winner"),
        "repeat": _("When a name comes again"),
        "day": _("Never: a day's rows of one game are one match"),
    }
    tables: Counter[str] = Counter()
    for group in _by_table(records):
        rule = ""
        winners = sum(map(_is_first, group))
        has_a_sign = not winners and any(r.row in starts for r in group for _label, starts in signs.values())
        if winners > 1 or has_a_sign or len({name_key(r["player"]) for r in group}) < len(group):
            text = _("No column numbers the tables. Where does a new match begin?")
            rule = report.ask("tables", "", group[0].row, text, choices) or "repeat"
        seated: set[str] = set()
        for above, record in zip([None, *group], group, strict=False):
            is_again = name_key(record["player"]) in seated and rule != "day"
            is_marked = rule in signs and record.row in signs[rule][1]
            if (
                not above
                or is_again
                or is_marked
                or (rule == "winner" and _is_first(record) and not _is_first(above))
            ):
                tables[record["date"]] += 1
                seated.clear()
            seated.add(name_key(record["player"]))
            record.cells["table"] = str(tables[record["date"]])


def _is_first(record: Record) -> bool:
    return keyword(record["place"].removesuffix(".0")) in ("1", "1st", "first") or says_yes(record["won"])


def _from_match_rows(rows: list[Row], sheet: Sheet, report: Report) -> list[Record]:
    reader = MatchRows(sheet, [typed for _number, _cells, typed in rows], report)
    records: list[Record] = []
    tables: Counter[str] = Counter()
    for number, cells, typed in rows:
        try:
            seats = reader.seats(typed)
        except BadCell as error:
            report.fault(number, str(error))
            continue
        day = cells.get("date", "")
        tables[day] += 1
        table = {role: text for role, text in cells.items() if role not in _OF_A_PLAYER}
        table |= {"table": cells.get("table") or str(tables[day]), "match": str(number)}
        records += [Record(number, table | seat) for seat in seats]
        limits.check_rows(len(records))
    return records
