"""Finds the players in a row that holds a whole match."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.files.cells import is_yes_or_no, says_yes, split_names
from leagues.files.columns import IGNORE, NO, YES, Sheet
from leagues.files.places import PLACES, SCORES
from leagues.files.report import BadCell, Report
from leagues.files.result_columns import ABSENT, MARKS, may_be_a_player, player_of
from leagues.files.text import clean, keyword, name_key, quoted, word_set

Seat = dict[str, str]  # "player", and whichever the row tells of "place", "score" and "won"

DRAWS = word_set("draw tie tied all both unentschieden remis egalite nul gelijkspel empate")
_NOBODY = {"na", "dnp", "absent", "none", "nobody", "bye", "freilos", "spielfrei"}
_SECOND = re.compile("2|second|runnerup|zweiter|deuxieme|tweede|segundo")
_WITH_NUMBER = re.compile(r"(.{1,60}?)[ :=(]+([0-9]{1,3}(?:st|nd|rd|th)?)\)?")
_NAMES = "names"
_NUMBERED = ("player", "score", "place", "won")


class MatchRows:
    def __init__(self, sheet: Sheet, rows: list[list[str]], report: Report) -> None:
        self.sheet = sheet
        self.own = [player_of(heading) for heading in sheet.cells("own", sheet.headings)]
        ask = self._ask_about_numbers if self.own else self._ask_about_numbers_beside_names
        self.role_of_numbers = {PLACES: "place", _NAMES: ""}.get(ask(rows, report) or SCORES, "score")
        self.is_in_order = not set(sheet.roles) & {"own", "place", "score", "won", "winner", "next"}
        last = "".join(sheet.cells("next", sheet.headings)[-1:])
        self.runs_backwards = bool(_SECOND.search(keyword(last)))  # 3rd, 2nd, 1st
        self.numbers_of = {role: _numbers_in(sheet.cells(role, sheet.headings)) for role in _NUMBERED}
        self.report = report

    def _ask_about_numbers(self, rows: list[list[str]], report: Report) -> str | None:
        """They are scores, unless each row could be places, or the columns may not be players at all."""
        numbers = [re.findall(r"(?<![0-9.,])[0-9]+", " ".join(self.sheet.cells("own", row))) for row in rows]
        has_strange_column = any(
            role == IGNORE
            and may_be_a_player(self.sheet.headings[at])
            and not all(map(str.isdigit, self.sheet.sample(at)))
            for at, role in enumerate(self.sheet.roles)
        )
        text = _("%s are taken for players. What are the numbers below them?") % ", ".join(
            map(quoted, self.own)
        )
        guess = None if _could_be_places(numbers) or has_strange_column else SCORES
        return report.ask("numbers", "", None, text, {SCORES: _("Scores"), PLACES: _("Places")}, guess)

    def _ask_about_numbers_beside_names(self, rows: list[list[str]], report: Report) -> str | None:
        """As in "Ann (6), Bo (2)". Without brackets or a colon, a number may belong to the name."""
        cells = (cell for row in rows for cell in self.sheet.cells("players", row))
        lists = [found for cell in cells if (found := _with_numbers(split_names(cell)))]
        if not lists:
            return _NAMES
        is_bare = not all(re.search("[:=(]", match[0]) for found in lists for match in found)
        numbers = [[match[2] for match in found] for found in lists]
        guess = None if is_bare or _could_be_places(numbers) else SCORES
        if not is_bare and not any(number.isdigit() for row in numbers for number in row):
            guess = PLACES
        text = _("What are the numbers beside the names, as in %s?") % quoted(lists[0][0][0])
        choices = {SCORES: _("Scores"), PLACES: _("Places"), _NAMES: _("A part of the name")}
        return report.ask("numbers", "", None, text, choices, guess)

    def seats(self, row: list[str]) -> list[Seat]:
        seats = self._with_own_columns(row) if self.own else self._listed(row)
        if not seats:
            raise BadCell(_("The players are missing."))
        if self.is_in_order and not all("score" in seat or "place" in seat for seat in seats):
            text = _("No column says who won. Are the players listed from first to last?")
            self.report.ask("order", "", None, text, {YES: _("Yes, the winner comes first")})
            return [seat | {"place": str(place)} for place, seat in enumerate(seats, 1)]
        self._add_finish(seats, row)
        return seats

    def _with_own_columns(self, row: list[str]) -> list[Seat]:
        seats = []
        for name, cell in zip(self.own, map(clean, self.sheet.cells("own", row)), strict=True):
            if (mark := keyword(cell) or cell.rstrip("\ufe0f")) in MARKS:
                seats.append({"player": name, "won": MARKS[mark]})
            elif not _is_nobody(cell) and keyword(cell) not in ABSENT:
                seats.append({"player": name, self.role_of_numbers: cell})
        return seats

    def _listed(self, row: list[str]) -> list[Seat]:
        """The n-th name goes with the n-th score, whether these have columns or share a cell."""
        names = self._in_order("player", row)
        for cell in self.sheet.cells("players", row):
            listed = split_names(cell)
            if len({"," in name for name in listed}) > 1:
                raise BadCell(_("In %s, a comma may part two players, or one player’s names.") % quoted(cell))
            names += listed
        if not {"player", "players"} & set(self.sheet.roles):
            finish = [
                cell for role, cell in zip(self.sheet.roles, row, strict=False) if role in ("winner", "next")
            ]
            names = [name for cell in finish for name in split_names(cell) or [""]]
        if unknown := next((name for name in names if not keyword(name) and "?" in name), None):
            raise BadCell(_("%s is not a name.") % quoted(unknown))
        seats = [{"player": "" if _is_nobody(name) else name} for name in names]
        if self.role_of_numbers and (found := _with_numbers(names)):
            seats = [{"player": match[1], self.role_of_numbers: match[2]} for match in found]
        for role in ("score", "place", "won"):
            self._add_cells(seats, role, self._in_order(role, row))
        return [seat for seat in seats if any(text != "0" and not _is_nobody(text) for text in seat.values())]

    def _in_order(self, role: str, row: list[str]) -> list[str]:
        """By the numbers in their headings: "Score 2" may stand before "Score 1"."""
        cells = [*map(clean, self.sheet.cells(role, row))]
        numbers = self.numbers_of[role]
        return (
            cells if "" in numbers else [cell for _number, cell in sorted(zip(numbers, cells, strict=True))]
        )

    def _add_cells(self, seats: list[Seat], role: str, cells: list[str]) -> None:
        named = [seat for seat in seats if keyword(seat["player"])]
        if (
            role == "won"
            and len(cells) == 1
            and len(named) == 2
            and cells[0].isalpha()
            and is_yes_or_no(cells[0])
        ):
            # Beside "Player" and "Opponent", a lone W or L is the player's.
            cells, seats = [YES, NO] if says_yes(cells[0]) else [NO, YES], named
        elif role == "won" and len(cells) == 1 and keyword(cells[0]) in ("d", *DRAWS):
            cells, seats = [YES] * len(named), named
        elif len(cells) == 1 and len(named) > 1:
            cells, seats = [cell for cell in re.split(r"[-–:;,/|+ ]+", cells[0]) if cell], named
            if len(cells) < 2:
                return  # The winning score alone says nothing about the others.
        if any(cells[len(seats) :]) or (cells and any(seat in named for seat in seats[len(cells) :])):
            message = ngettext(
                "It names %(players)d players, but has %(cells)d score or place.",
                "It names %(players)d players, but has %(cells)d scores or places.",
                len(cells),
            )
            raise BadCell(message % {"players": len(named), "cells": len(cells)})
        for seat, cell in zip(seats, cells, strict=False):
            seat[role] = cell

    def _add_finish(self, seats: list[Seat], row: list[str]) -> None:
        """From the columns that name the winner, and who came next."""
        winner = "".join(self.sheet.cells("winner", row))
        if keyword(winner) in DRAWS:
            winners = seats
        elif _is_nobody(winner):
            winners = []
        else:
            winners = self._named(winner, seats, row)
        for seat in seats if winners else []:
            seat["won"] = YES if seat in winners else NO
        following = self.sheet.cells("next", row)
        if self.runs_backwards:
            following.reverse()
        later = [self._named(cell, seats, row) for cell in following if not _is_nobody(cell)]
        if later and not winners:
            raise BadCell(_("The winner is missing."))
        # The losers of one cell may still be told apart by their scores.
        if len(later) > 1 or (later and len(winners) + len(later[0]) < len(seats)):
            for seat in seats:
                place = next(n for n, group in enumerate([winners, *later, seats], 1) if seat in group)
                seat["place"] = str(place)

    def _named(self, cell: str, seats: list[Seat], row: list[str]) -> list[Seat]:
        """A player is called by their name, their first name, or their column's heading or number."""
        called: dict[str, list[Seat]] = {}
        for seat in seats:
            called.setdefault(name_key(seat["player"]).partition(" ")[0], []).append(seat)
        headings = self.sheet.cells("player", self.sheet.headings)
        for number, (heading, name) in enumerate(
            zip(headings, self.sheet.cells("player", row), strict=True), 1
        ):
            in_column = [seat for seat in seats if seat["player"] == clean(name)]
            called |= dict.fromkeys([name_key(heading), str(number), f"p{number}"], in_column)
        called |= {name_key(seat["player"]): [seat] for seat in seats}
        found = []
        for name in [clean(cell)] if name_key(clean(cell)) in called else split_names(cell):
            if len(called.get(name_key(name), [])) != 1:
                raise BadCell(_("%s is not one of this match's players.") % quoted(name))
            found += called[name_key(name)]
        return found


def _numbers_in(headings: list[str]) -> list[str]:
    """Each heading's digit, or blanks unless all have one of their own."""
    digits = ["".join(re.findall("[0-9]", heading)) for heading in headings]
    are_numbered = len(set(digits)) == len(digits) and all(len(digit) == 1 for digit in digits)
    return digits if are_numbered else [""] * len(digits)


def _is_nobody(cell: str) -> bool:
    """A "?" is somebody whose name or score is missing, and Na is a name."""
    text = clean(cell)
    return not text.strip("-–—./ ") or (keyword(text) in _NOBODY and text != "Na")


def _with_numbers(names: list[str]) -> list[re.Match[str]]:
    """Each name and its number, if all of them have one."""
    found = [match for name in names if (match := _WITH_NUMBER.fullmatch(name))]
    return found if len(found) == len(names) else []


def _could_be_places(numbers: list[list[str]]) -> bool:
    return any(numbers) and all(
        "1" in row and all(len(n) == 1 and 0 < int(n) <= len(row) for n in row) for row in numbers if row
    )
