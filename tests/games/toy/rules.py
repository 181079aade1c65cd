"""Banana Grab, the smallest game that the site can hold: take one or two bananas until none is left."""

from dataclasses import dataclass, replace

from games.rules.base import IllegalMove, Prompt, Step, Variant, read_numbers, with_item

TURN_MS = 20_000


@dataclass(frozen=True)
class Pile:
    left: int
    held: tuple[int, ...]
    seat: int
    turns: int = 0
    began_at: int = 0


class Toy:
    key = "toy"
    version = 1
    state_type = Pile
    # Its variant's key and its refusal's code are those of other games, with other words.
    variants = {"standard": Variant("standard", range(2, 4), target=0, family="standard")}
    lapses_allowed = 2

    def setup(self, variant, players, pace, starter, chance, bananas=5):
        return Pile(bananas, (0,) * players, starter)

    def prompts(self, state):
        prompt = Prompt("take", state.turns, state.began_at, state.began_at + TURN_MS)
        return {state.seat: prompt} if state.left else {}

    def read_move(self, raw):
        return read_numbers(raw, {"take": ("count",)})

    def apply(self, state, seat, move, chance, now):
        count = move["count"]
        if count < 1:
            raise IllegalMove("forgotten-by-the-catalogue")
        if count > min(2, state.left):
            raise IllegalMove("no-such-card")
        held = with_item(state.held, seat, state.held[seat] + count)
        after = Pile(state.left - count, held, (seat + 1) % len(held), state.turns + 1, now)
        return Step(after, [{**move, "seat": seat}])

    def deadline(self, state):
        return state.began_at + TURN_MS if state.left else None

    def expire(self, state, chance, now):
        step = self.apply(state, state.seat, {"type": "take", "count": 1}, chance, now)
        return replace(step, lapsed=[state.seat])

    def view(self, state, seat):
        return state

    def covered(self, state):
        return state

    def open_view(self, state):
        return state

    def scores(self, state):
        return state.held

    def length(self, state):
        return state.turns


class Modest:
    def observe(self, memory, view, events, luck):
        return None

    def decide(self, memory, view, luck):
        return 500, {"type": "take", "count": 1}
