"""A finished match's record: who sat where, and what happened. No route here reaches a running match."""

from typing import NamedTuple

from accounts.models import Player
from games.live import store
from games.models import Match, Result
from games.rules import table as tables
from games.tables import with_words
from games.tables.scene import Company
from stats.history.naming import Names


class Sentence(NamedTuple):
    number: int
    words: str


def finished_match(result: Result) -> Match | None:
    return result.match if result.match and result.match.status == Match.Status.FINISHED else None


def outcome_of(match: Match) -> tables.Outcome | None:
    """As it was played, whatever has become of its result."""
    return tables.outcome(match.rules, store.load([match.pk])[match.pk].table)


def everyone_in(result: Result, match: Match) -> list[Player]:
    """A corrected result may name other players than its match's seats do."""
    seated = [seat.player for seat in match.seats.select_related("player")]
    return seated + [placing.player for placing in result.placings.all()]


def company_for(match: Match, viewer: Player | None) -> Company:
    """It leaves out the table's key, which only those who sat there should have."""
    players = [seat.player for seat in match.seats.select_related("player")]
    names = Names.for_viewer(viewer, players)
    return Company(
        key="",
        names=tuple(names.of(player) for player in players),
        avatars=tuple(names.avatar_of(player) for player in players),
        host_seat=None,
        guided=False,
    )


def moves_in_words(match: Match, company: Company) -> list[Sentence]:
    sentences = (
        Sentence(number, " ".join(each["words"] for each in with_words(match.game, events, company)).strip())
        for number, events in match.moves.values_list("number", "events")
    )
    return [sentence for sentence in sentences if sentence.words]
