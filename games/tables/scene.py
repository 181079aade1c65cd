"""All that a page may know of a match. Templates get this, and never the state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import HIDDEN_NAME, translated_name
from clubs.access import is_hidden
from games.access import may_pause
from games.catalogue import CATALOGUE
from games.faces import faces_of
from games.models import Match, Seat
from games.models.matches import devices_of
from games.rules import table as tables
from games.rules.base import Prompt, Rules
from games.rules.sharing import UNCOVER, Devices, shares_a_device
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
    names: tuple[str, ...]  # as stored, since viewers of all languages share them
    avatars: tuple[str, ...]
    host_seat: int | None  # who may pause
    guided: bool
    devices: Devices = ()
    helped: tuple[int, ...] = ()  # seats
    limit_ms: int | None = None
    named_after_faces: tuple[int, ...] = ()  # seats
    rungs: tuple[int | None, ...] = ()  # by seat

    def translated_names(self) -> list[str]:
        return [
            gettext(name) if seat in self.named_after_faces else translated_name(name)
            for seat, name in enumerate(self.names)
        ]


class Person(NamedTuple):
    seat: int
    name: str
    avatar: str
    holder: Holder
    helped: bool = False
    rung: int | None = None


@dataclass(
    slots=True, unsafe_hash=True
)  # one is made for each push, and a frozen one takes four times as long
class Scene(Generic[V]):
    game: str
    view: V
    seat: int | None  # whose eyes these are; on a shared device, the seat that is asked
    people: tuple[Person, ...]
    stop: Stop | None
    outcome: Outcome | None
    company: Company
    live: bool  # False in a replay
    can_act: bool  # a person at a live table that is neither stopped nor over
    seats: tuple[int, ...] = ()  # all that this page plays
    # On a shared device, `view` is the public one until `seat` has tapped the cover on this very page.
    uncovered: bool = False
    covered: bool = False  # the cover is up

    @property
    def shared(self) -> bool:
        return self.seat is not None and shares_a_device(self.company.devices, self.seat)

    @property
    def last_turn(self) -> str:
        return str(CATALOGUE[self.game].last_turn)


def company_of(match: Match, to_member: bool = True, seats: Sequence[Seat] = ()) -> Company:
    seats = seats or list(match.seats.select_related("player"))
    players = [seat.player for seat in seats]
    return Company(
        key=match.key,
        names=tuple(HIDDEN_NAME if is_hidden(player, to_member) else player.name for player in players),
        avatars=faces_of(players),
        host_seat=next((seat for seat, player in enumerate(players) if may_pause(match, player)), None),
        guided=match.guided,
        devices=devices_of(seats),
        helped=tuple(seat.number for seat in seats if seat.helped),
        limit_ms=match.options.get("minutes", 0) * 60_000 or None,
        named_after_faces=tuple(seat.number for seat in seats if seat.player.is_named_after_face),
        rungs=tuple(player.rung for player in players),
    )


def scene_for(
    rules: Rules[Any],
    table: Table[Any],
    company: Company,
    seat: int | None,
    seats: tuple[int, ...] = (),
    uncovered: tuple[int, int] | None = None,
) -> Scene[Any]:
    """`seats` share a device. `uncovered` is the one that tapped its cover, with its prompt's serial."""
    seats = seats or (() if seat is None else (seat,))
    eyes, is_uncovered, is_covered = seat, False, False
    if seat is not None and shares_a_device(company.devices, seat):
        asked = prompts_for(rules, table, seats)
        seat = next(iter(asked or [each for each in seats if table.holders[each] == "person"] or seats))
        if prompt := asked.get(seat):
            is_uncovered = prompt.kind != UNCOVER and uncovered == (seat, prompt.serial)
            is_covered = not is_uncovered and prompt.kind in (UNCOVER, *CATALOGUE[rules.key].uncovers_again)
        eyes = seat if is_uncovered else None
    outcome = tables.outcome(rules, table)
    return Scene(
        rules.key,
        rules.view(rules.covered(table.game) if table.stop else table.game, eyes),
        seat,
        _people(company, table.holders),
        table.stop,
        outcome,
        company,
        live=True,
        can_act=seat is not None and table.holders[seat] == "person" and not table.stop and not outcome,
        seats=seats,
        uncovered=is_uncovered,
        covered=is_covered,
    )


def prompts_for(rules: Rules[Any], table: Table[Any], seats: tuple[int, ...]) -> dict[int, Prompt]:
    """What the people at these seats are asked."""
    prompts = tables.prompts(rules, table)
    return {seat: prompts[seat] for seat in seats if seat in prompts and table.holders[seat] == "person"}


def replay_scene(rules: Rules[Any], table: Table[Any], company: Company, seat: int | None) -> Scene[Any]:
    """Through one seat's eyes, or for None with everything open. For finished matches only."""
    view = rules.open_view(table.game) if seat is None else rules.view(table.game, seat)
    people, outcome = _people(company, table.holders), tables.outcome(rules, table)
    return Scene(rules.key, view, seat, people, table.stop, outcome, company, live=False, can_act=False)


@cached()
def _people(company: Company, holders: tuple[Holder, ...]) -> tuple[Person, ...]:
    names, rungs = company.translated_names(), dict(enumerate(company.rungs))
    return tuple(
        Person(seat, names[seat], company.avatars[seat], holder, seat in company.helped, rungs.get(seat))
        for seat, holder in enumerate(holders)
    )
