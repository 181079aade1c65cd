"""Read results from the JSON export of the BG Stats app."""

import json
import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, ValidationError
from pydantic.alias_generators import to_camel

from games.labels import variant_name
from games.rules import GAMES
from leagues.files import catalogue, cells, limits
from leagues.files.dates import YEARS
from leagues.files.plays import GUEST, MEMBER, Play, Seat, check_nobody_twice, shared_places
from leagues.files.report import BadCell, Refused, Report
from leagues.files.text import clean, keyword, numbered_apart, quoted

SKIP = "skip"
Text = Annotated[
    str, BeforeValidator(lambda v: "" if v is None else clean(str(v).encode(errors="replace").decode()))
]


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Named(_Record):
    id: int
    name: Text = ""
    is_anonymous: bool | None = None


class _Score(_Record):
    player_ref_id: int
    winner: bool | None = None
    rank: int | None = None
    score: Text = ""


class _Play(_Record):
    uuid: Text = ""
    game_ref_id: int
    play_date: Text = ""
    board: Text = ""
    ignored: bool | None = None
    player_scores: Annotated[list[_Score] | None, FailFast()] = None


class _Export(_Record):
    # Without FailFast, each wrong entry would cost an error of a kilobyte.
    games: Annotated[list[_Named], FailFast()]
    players: Annotated[list[_Named], FailFast()]
    plays: Annotated[list[_Play], FailFast()]


def is_json(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_export(data: bytes, report: Report) -> list[Play]:
    export = _parse(data)
    report.counts_plays = True
    games = _map_games(export, report)
    names = numbered_apart({p.id: p.name for p in export.players if not p.is_anonymous})
    anonymous = {player.id for player in export.players if player.is_anonymous}
    wanted = [(row, play) for row, play in enumerate(export.plays, 1) if play.game_ref_id in games]
    if others := len(export.plays) - len(wanted):
        report.notes.append(_("Plays of other games, left out: %d.") % others)
    if ignored := sum(bool(play.ignored) for _row, play in wanted):
        report.notes.append(_("Plays that BG Stats marks as ignored, left out: %d.") % ignored)
    wanted = [(row, play) for row, play in wanted if not play.ignored]
    limits.check_rows(sum(len(play.player_scores or []) or 1 for _row, play in wanted))
    variants = _map_boards(wanted, games, report)
    plays: dict[str | int, Play] = {}
    for row, play in wanted:
        game, scores, uuid = games[play.game_ref_id], play.player_scores or [], play.uuid.lower()
        try:
            variant = catalogue.variant_at_table(
                game, variants[game, keyword(play.board)], len(scores), adapt=True
            )
            seats = _seats(row, scores, names, anonymous)
            when = _read_date(play.play_date)
        except BadCell as error:
            advice = _("Mend the play of %s in BG Stats, or mark it as ignored.") % quoted(play.play_date)
            report.fault(row, f"{error} {advice}")
            continue
        check_nobody_twice([(row, seat.name) for seat in seats if seat.kind == MEMBER], report)
        plays.setdefault(
            uuid or row, Play(row, when.date(), when.time(), str(row), game, variant, seats, uuid=uuid)
        )
    return list(plays.values())


def _parse(data: bytes) -> _Export:
    limits.check_entries(data.count(b"{"))
    try:
        return _Export.model_validate(json.loads(data))
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refused(_("This is not a BG Stats export: %s is missing or wrong.") % quoted(where)) from error
    except (ValueError, RecursionError) as error:
        raise Refused(_("This JSON file is damaged or cut short. Export it from BG Stats again.")) from error


def _map_games(export: _Export, report: Report) -> dict[int, str]:
    """Names are localised, so any game that was played may be one of ours."""
    played = Counter(play.game_ref_id for play in export.plays)
    choices = {SKIP: _("Another game"), **catalogue.GAME_NAMES}
    by_name: dict[str, list[_Named]] = {}
    for game in sorted(export.games, key=lambda g: (not catalogue.find_game(g.name), -played[g.id])):
        if played[game.id]:
            by_name.setdefault(keyword(game.name), []).append(game)
    mapped: dict[int, str] = {}
    for key, editions in by_name.items():
        text = f"{quoted(editions[0].name)} ({sum(played[game.id] for game in editions)})"
        answer = report.ask("game", key, None, text, choices, catalogue.find_game(key) or SKIP)
        mapped |= {game.id: answer for game in editions if answer and answer != SKIP}
    return mapped


def _map_boards(
    plays: list[tuple[int, _Play]], games: dict[int, str], report: Report
) -> dict[tuple[str, str], str]:
    variants = {}
    for row, play in plays:
        game, board = games[play.game_ref_id], keyword(play.board)
        if (game, board) in variants:
            continue
        variant = catalogue.find_variant(game, board)
        if board and not variant:
            text = _("Which variant of %(game)s is %(board)s?")
            text %= {"game": catalogue.GAME_NAMES[game], "board": quoted(play.board)}
            variant = report.ask(
                "board",
                f"{game}:{board}",
                row,
                text,
                {key: variant_name(game, key) for key in GAMES[game].variants},
            )
        variants[game, board] = variant or catalogue.usual_variant(game)
    return variants


def _read_date(text: str) -> datetime:
    try:
        when = datetime.fromisoformat(text)
    except ValueError:
        when = None
    if when is None or when.year not in YEARS:
        raise BadCell(_("%s is not a date.") % quoted(text))
    return when


def _sum(text: str) -> int | None:
    """The app keeps a score as it was typed, which may be "4+7+2"."""
    text = text.replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,3}(\.0+)?([+-][0-9]{1,3}){0,50}", text):
        return None
    total = sum(map(int, re.findall(r"[+-]?[0-9]+", re.sub(r"\.0+", "", text))))
    return total if 0 <= total <= cells.MAX_SCORE else None


def _seats(row: int, scores: list[_Score], names: dict[int, str], anonymous: set[int]) -> list[Seat]:
    """Winners come first. Ranks order the rest if all of them have one; else scores; else they share."""
    seats = []
    for score in scores:
        if score.player_ref_id in anonymous:
            name, kind = "Guest", GUEST
        elif score.player_ref_id in names:
            name, kind = cells.read_name(names[score.player_ref_id]), MEMBER
        else:
            raise BadCell(_("One of its players is not in the file."))
        seats.append(
            Seat(row, name, max(0, score.rank or 0), bool(score.winner), _sum(score.score), kind=kind)
        )
    losers = [seat for seat in seats if not seat.won]
    if all(seat.place for seat in losers):
        ranks = [seat.place for seat in seats]
    elif all(seat.score is not None for seat in losers):
        ranks = [cells.MAX_SCORE + 1 - (seat.score or 0) for seat in seats]
    else:
        ranks = [1] * len(seats)
    places = shared_places([0 if seat.won else rank for seat, rank in zip(seats, ranks, strict=True)])
    return [replace(seat, place=place) for seat, place in zip(seats, places, strict=True)]
