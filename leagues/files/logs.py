"""Plays as an app logs them. BG Stats and BoardGameGeek each turn their file into these."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time

from django.utils.translation import gettext as _

from games.labels import variant_name
from games.rules import GAMES
from leagues.files import catalogue, cells, limits, progress
from leagues.files.dates import YEARS
from leagues.files.places import winners_first
from leagues.files.plays import GUEST, MEMBER, Play, Seat, check_nobody_twice
from leagues.files.report import BadCell, Report
from leagues.files.text import keyword, quoted

_NUMBER = r"(?:[0-9]{1,15}\.?[0-9]{0,20}|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?"
_TERM = rf"([+-]?)((?>{_NUMBER})(?:[*/](?>{_NUMBER}))*)"


@dataclass(frozen=True, slots=True)
class LoggedSeat:
    name: str | None  # None for an anonymous player
    won: bool
    score: str
    rank: int | None = None


@dataclass(frozen=True, slots=True)
class LoggedPlay:
    uuid: str
    game: str
    when: str
    seats: list[LoggedSeat]
    is_ignored: bool = False
    board: str = ""
    highest_wins: bool = True
    has_time: bool = True


def read_log(logged: list[LoggedPlay], ignored_note: str, report: Report) -> list[Play]:
    report.counts_plays = True
    games = catalogue.map_games(Counter(play.game for play in logged), report)
    wanted = [(row, play) for row, play in enumerate(logged, 1) if play.game in games]
    if others := len(logged) - len(wanted):
        report.notes.append(_("Plays of other games, left out: %d.") % others)
    if ignored := sum(play.is_ignored for _row, play in wanted):
        report.notes.append(ignored_note % ignored)
    wanted = [(row, play) for row, play in wanted if not play.is_ignored]
    limits.check_rows(sum(len(play.seats) or 1 for _row, play in wanted))
    plays: dict[str | int, Play] = {}
    for row, play in progress.counted(_("Checking the plays"), wanted):
        game = games[play.game]
        try:
            variant = _variant(row, game, play.board, report)
            variant = catalogue.variant_at_table(game, variant, len(play.seats), adapt=True)
            seats = _seats(row, play)
            day, clock = _read_date(play)
        except BadCell as error:
            report.fault(row, f"{error} {_('It is the play of %s.') % quoted(play.when)}")
            continue
        check_nobody_twice([(row, seat.name) for seat in seats if seat.kind == MEMBER], report)
        plays.setdefault(
            play.uuid or row, Play(row, day, clock, str(row), game, variant, seats, uuid=play.uuid)
        )
    return list(plays.values())


def _variant(row: int, game: str, board: str, report: Report) -> str:
    variant = catalogue.find_variant(game, board)
    if keyword(board) and not variant:
        text = _("Which variant of %(game)s is %(board)s?")
        text %= {"game": catalogue.shown_games()[game], "board": quoted(board)}
        choices = {key: variant_name(game, key) for key in GAMES[game].variants}
        variant = report.ask("board", f"{game}:{keyword(board)}", row, text, choices)
    return variant or catalogue.usual_variant(game)


def _read_date(play: LoggedPlay) -> tuple[date, time | None]:
    try:
        when = datetime.fromisoformat(play.when)
    except ValueError:
        when = None
    if when is None or when.year not in YEARS:
        raise BadCell(_("%s is not a date.") % quoted(play.when))
    return when.date(), when.time() if play.has_time else None


def _value(text: str) -> float | None:
    """The apps keep a score as it was typed, which may be "-3", "7,5" or "4+2*3"."""
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)| ", "", text.lower()).translate(str.maketrans(",x×−÷", ".**-/"))
    if len(text) > 250 or not re.fullmatch(rf"{_TERM}(?:(?=[+-]){_TERM})*", text):
        return None
    total = 0.0
    for sign, term in re.findall(_TERM, text):
        product = -1.0 if sign == "-" else 1.0
        for operator, number in re.findall(rf"([*/]?)({_NUMBER})", term):
            product *= (
                (1 / float(number) if float(number) else math.nan) if operator == "/" else float(number)
            )
        total += product
    return round(total, 9) if math.isfinite(total) else None


def _seats(row: int, play: LoggedPlay) -> list[Seat]:
    """Winners come first. Ranks order the rest if all of them have one; else scores; else they share."""
    values = [_value(seat.score) for seat in play.seats]
    places = winners_first(
        [seat.won for seat in play.seats],
        [seat.rank if seat.rank and seat.rank > 0 else None for seat in play.seats],
        [-value if value and play.highest_wins else value for value in values],
    )
    seats = []
    for seat, place, value in zip(play.seats, places, values, strict=True):
        name, kind = ("Guest", GUEST) if seat.name is None else (cells.read_name(seat.name), MEMBER)
        # Any number orders the players, but only one that these games can give is kept.
        score = (
            int(value) if value is not None and value.is_integer() and 0 <= value <= cells.MAX_SCORE else None
        )
        seats.append(Seat(row, name, place, seat.won, score, kind=kind))
    return seats
