"""The pieces of Coco Crazy. A space is named by the hour at which it stands now, 1 to 12."""

from dataclasses import dataclass

from games.rules.base import Prompt, Variant
from games.rules.sharing import Devices

COLOURS = range(6)
MONKEYS_PER_COLOUR = 6
DIE = ("eyes", "arrows", "turn", "guess", "guess", "joker")


@dataclass(frozen=True, slots=True)
class CocoVariant(Variant):
    bans_last_colour: bool


VARIANTS = {
    variant.key: variant
    for variant in (
        CocoVariant("standard", range(2, 7), 6, "standard", bans_last_colour=False),
        CocoVariant("expert", range(2, 7), 6, "expert", bans_last_colour=True),
        CocoVariant("big-table", range(7, 9), 5, "standard", bans_last_colour=False),
        CocoVariant("big-table-expert", range(7, 9), 5, "expert", bans_last_colour=True),
    )
}


@dataclass(frozen=True, slots=True)
class Inside:
    hour: int
    colour: int | None  # None: the coconut is empty


@dataclass(frozen=True, slots=True)
class CocoState:
    variant: str
    pace: str
    ring: tuple[int, ...]  # the colour on each space of the board, clockwise
    quarter_turns: int
    monkeys: tuple[tuple[int, ...], ...]
    banned: tuple[int | None, ...]
    roller: int
    die: str | None  # None until the first roll
    rolls: int
    prompts: tuple[Prompt | None, ...]
    opened: tuple[Inside | None, ...]
    serial: int
    shorter_target: int | None = None
    limit_ms: int | None = None
    devices: Devices = ()
    queued: tuple[int, ...] = ()  # seats that look once their device is free
    # By seat, the colours whose coconuts it has seen into; None without help. Empty if nobody has help.
    noted: tuple[tuple[int, ...] | None, ...] = ()

    @property
    def target(self) -> int:
        printed = VARIANTS[self.variant].target
        return min(printed, self.shorter_target or printed)

    def notes_of(self, seat: int) -> tuple[int, ...] | None:
        return self.noted[seat] if self.noted else None

    @property
    def hours(self) -> tuple[int, ...]:
        """Where each space of `ring` stands."""
        return _HOURS[self.quarter_turns]

    def inside(self, hour: int) -> Inside:
        colour = self.ring[self.hours.index(hour)]
        taken = sum(colour in held for held in self.monkeys)
        return Inside(hour, colour if taken < MONKEYS_PER_COLOUR else None)


_HOURS = [tuple((2 * space + 3 * turns) % 12 or 12 for space in range(6)) for turns in range(4)]


def turned(hour: int) -> int:
    """Where a space stands after a quarter turn."""
    return (hour + 3) % 12 or 12
