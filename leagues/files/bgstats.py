"""Read results from the JSON export of the BG Stats app."""

import json
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, ValidationError
from pydantic.alias_generators import to_camel

from leagues.files import limits
from leagues.files.logs import LoggedPlay, LoggedSeat, read_log
from leagues.files.plays import Play
from leagues.files.report import Refused, Report
from leagues.files.text import clean, numbered_apart, quoted

Text = Annotated[
    str, BeforeValidator(lambda v: "" if v is None else clean(str(v).encode(errors="replace").decode()))
]


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Named(_Record):
    id: int
    name: Text = ""
    is_anonymous: bool | None = None
    highest_wins: bool | None = None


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
    report.recall(["BG Stats"])
    games = {game.id: game for game in export.games}
    names: dict[int, str | None] = {player.id: None for player in export.players if player.is_anonymous}
    names |= numbered_apart({player.id: player.name for player in export.players if not player.is_anonymous})
    plays = [_logged(play, games.get(play.game_ref_id) or _Named(id=0), names) for play in export.plays]
    return read_log(plays, _("Plays that BG Stats marks as ignored, left out: %d."), report)


def _logged(play: _Play, game: _Named, names: dict[int, str | None]) -> LoggedPlay:
    seats = [
        LoggedSeat(names.get(score.player_ref_id, ""), bool(score.winner), score.score, score.rank)
        for score in play.player_scores or []
    ]
    highest_wins = game.highest_wins is not False
    return LoggedPlay(
        play.uuid.lower(), game.name, play.play_date, seats, bool(play.ignored), play.board, highest_wins
    )


def _parse(data: bytes) -> _Export:
    limits.check_entries(data.count(b"{"))
    try:
        return _Export.model_validate(json.loads(data))
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refused(_("This is not a BG Stats export: %s is missing or wrong.") % quoted(where)) from error
    except (ValueError, RecursionError) as error:
        raise Refused(_("This JSON file is damaged or cut short. Export it from BG Stats again.")) from error
