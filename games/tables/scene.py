"""All that a page may know of a match. Templates get this, and never the state."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils.translation import gettext_lazy as _

from accounts.names import translated_name
from clubs.access import shown_name
from games.access import may_pause
from games.models import Match
from games.rules import table as tables
from games.rules.base import Rules
from games.rules.table import Holder, Outcome, Stop, Table
from games.tables.parts import cached

V = TypeVar("V")

REACTIONS = {
    "laugh": _("Ha ha!"),
    "wow": _("Wow!"),
    "clap": _("Well done!"),
    "oops": _("Oops!"),
    "think": _("Hmm…"),
    "banana": _("Banana!"),
}


class Company(NamedTuple):
    """What stays the same through a match."""

    key: str
    names: tuple[str, ...]
    avatars: tuple[str, ...]
    host_seat: int | None  # who may pause
    guided: bool


class Person(NamedTuple):
    seat: int
    name: str
    avatar: str
    holder: Holder


@dataclass(frozen=True, slots=True)
class Scene(Generic[V]):
    game: str
    view: V
    seat: int | None  # whose eyes these are
    people: tuple[Person, ...]
    stop: Stop | None
    outcome: Outcome | None
    company: Company
    live: bool  # False in a replay
    can_act: bool  # a person at a live table that is neither stopped nor over


def company_of(match: Match, to_member: bool = True) -> Company:
    players = [seat.player for seat in match.seats.select_related("player")]
    return Company(
        key=match.key,
        names=tuple(shown_name(player, to_member) for player in players),
        avatars=tuple(player.avatar_id for player in players),
        host_seat=next((seat for seat, player in enumerate(players) if may_pause(match, player)), None),
        guided=match.guided,
    )


def scene_for(rules: Rules[Any], table: Table[Any], company: Company, seat: int | None) -> Scene[Any]:
    outcome = tables.outcome(rules, table)
    can_act = seat is not None and table.holders[seat] == "person" and not table.stop and not outcome
    view = rules.view(rules.covered(table.game) if table.stop else table.game, seat)
    people = _people(company.names, company.avatars, table.holders)
    return Scene(rules.key, view, seat, people, table.stop, outcome, company, live=True, can_act=can_act)


def replay_scene(rules: Rules[Any], table: Table[Any], company: Company, seat: int | None) -> Scene[Any]:
    """Through one seat's eyes, or for None with everything open. For finished matches only."""
    view = rules.open_view(table.game) if seat is None else rules.view(table.game, seat)
    people, outcome = _people(company.names, company.avatars, table.holders), tables.outcome(rules, table)
    return Scene(rules.key, view, seat, people, table.stop, outcome, company, live=False, can_act=False)


@cached()
def _people(
    names: tuple[str, ...], avatars: tuple[str, ...], holders: tuple[Holder, ...]
) -> tuple[Person, ...]:
    return tuple(map(Person, range(len(holders)), map(translated_name, names), avatars, holders))
