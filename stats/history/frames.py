"""A finished match as the frames of a film, each drawn by the code that draws a live table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.names import translated_name
from games.catalogue import CATALOGUE
from games.models import Match, Move
from games.replay import first_table, replay
from games.rules.base import Event
from games.rules.table import Table
from games.tables import parts_for, with_words
from games.tables.scene import Company, Scene, replay_scene


class Moment(NamedTuple):
    number: int  # of the move; 0 is the set-up
    at: int
    events: list[Event]
    table: Table[Any]
    move: Move | None = None


def scene_at(match: Match, company: Company, seat: int | None, number: int) -> Scene[Any]:
    table = next(moment.table for moment in _moments(match) if moment.number == number)
    return replay_scene(match.rules, table, company, seat)


def film(match: Match, company: Company, seat: int | None) -> dict[str, Any]:
    """The whole match at once, so that scrubbing waits for nothing.

    A frame lists the parts that changed, each as a place in `html`, since most come back many times.
    """
    html: dict[str, int] = {}
    frames, shown = [], dict[str, str]()
    for moment in _moments(match):
        parts = parts_for(replay_scene(match.rules, moment.table, company, seat))
        changed = {
            name: html.setdefault(part, len(html)) for name, part in parts.items() if shown.get(name) != part
        }
        if changed or moment.events:  # not so for a move that these eyes could not see
            events = with_words(match.game, moment.events, company)
            words = " ".join(event["words"] for event in events) or _quiet_words(match, company, moment.move)
            frames.append(
                {"n": moment.number, "at": moment.at, "words": words, "events": events, "parts": changed}
            )
        shown = parts
    return {"html": list(html), "frames": frames}


def _quiet_words(match: Match, company: Company, move: Move | None) -> str:
    """For a move that is no event, such as closing a coconut."""
    if move is None:
        return _("The table is laid.")
    if move.seat is None:
        return _("The time is up.")
    words = CATALOGUE[match.game].quiet_moves.get(move.move["type"], "")
    return str(words) % {"name": translated_name(company.names[move.seat])}


def _moments(match: Match) -> Iterator[Moment]:
    if match.status != Match.Status.FINISHED:
        raise ValueError("only a finished match has a replay")
    yield Moment(0, 0, [], first_table(match))
    for move, table in replay(match):
        yield Moment(move.number, move.at, move.events, table, move)
