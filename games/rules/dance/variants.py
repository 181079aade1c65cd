from dataclasses import dataclass

from games.rules.base import Variant


@dataclass(frozen=True, slots=True)
class DanceVariant(Variant):
    mode: str  # classic, duel or simple
    coconuts: int
    tolerance: int  # degrees
    free_rounds: int = 0  # nobody pays in these first rounds
    strays_cost: bool = False
    last_round: int = 20


def _levels(mode: str, players: range, target: int, coconuts: int) -> list[DanceVariant]:
    return [
        DanceVariant(mode, players, target, "regular", mode, coconuts, 25),
        DanceVariant(f"{mode}-beginner", players, target, "beginner", mode, coconuts, 29, free_rounds=2),
        DanceVariant(
            f"{mode}-professional", players, target, "professional", mode, coconuts, 18, strays_cost=True
        ),
    ]


VARIANTS = {
    variant.key: variant
    for variant in (
        *_levels("classic", range(3, 5), target=4, coconuts=3),
        *_levels("duel", range(2, 3), target=8, coconuts=2),
        DanceVariant("simple", range(3, 5), 4, "simple", "simple", coconuts=1, tolerance=29, last_round=30),
    )
}
