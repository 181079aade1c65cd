"""A table that tests play by hand, with a clock that they move themselves."""

import random
from dataclasses import replace

import pytest

from games.rules import GAMES
from games.rules import table as tables
from games.rules.base import IllegalMove
from games.rules.chance import Chance, StoredChance
from games.rules.coco.state import DIE
from games.rules.dance.deck import CARDS, REST


class Sitting:
    def __init__(self, game, variant, players, pace="normal", starter=0, holders=None, **options):
        self.rules, self.now, self.luck = GAMES[game], 0, random.Random(1)
        holders = holders or ["person"] * players
        self.table = tables.set_up(self.rules, variant, pace, holders, starter, Chance(self.luck), options)

    @property
    def state(self):
        return self.table.game

    @property
    def asked(self):
        return {seat: prompt.kind for seat, prompt in tables.prompts(self.rules, self.table).items()}

    @property
    def deadline(self):
        return tables.deadline(self.rules, self.table)

    @property
    def outcome(self):
        return tables.outcome(self.rules, self.table)

    @property
    def scores(self):
        return self.rules.scores(self.state)

    def view(self, seat):
        return self.rules.view(self.state, seat)

    def arrange(self, **fields):
        self.table = replace(self.table, game=replace(self.state, **fields))

    def play(self, seat, kind, draws=None, **fields):
        chance = Chance(self.luck) if draws is None else StoredChance(draws)
        step = tables.apply(self.rules, self.table, seat, {"type": kind, **fields}, chance, self.now)
        self.table = step.state
        return list(step.events)

    def refusal(self, seat, kind, **fields):
        with pytest.raises(IllegalMove) as refused:
            self.play(seat, kind, **fields)
        return refused.value.code

    def run_out_the_clock(self, draws=None):
        self.now = self.deadline
        return self.play(None, "clock", draws)


class CocoSitting(Sitting):
    """Past the first look, with colour 0 at 12 o'clock, 1 at 2 o'clock, and so on."""

    def __init__(self, variant="standard", players=3, **options):
        super().__init__("coco", variant, players, **options)
        self.arrange(ring=tuple(range(6)))
        for seat in range(players):
            self.play(seat, "look", hour=12)
            self.play(seat, "close")

    @property
    def colours(self):
        return {inside.hour: inside.colour for inside in self.rules.open_view(self.state).shown}

    def roll(self, symbol):
        """Rolls that symbol, and waits until the table is calm."""
        events = self.play(self.state.roller, "roll", [DIE.index(symbol)])
        self.now = max(prompt.opens_at for prompt in self.state.prompts if prompt)
        return events

    def guess(self, hour, colour):
        """A whole turn of the roller's. Gives whether they took a monkey."""
        seat = self.state.roller
        self.roll("guess")
        (event,) = self.play(seat, "guess", hour=hour, colour=colour)
        if not self.outcome:
            self.play(seat, "close")
        return event["took"]


class DanceSitting(Sitting):
    def __init__(self, variant="classic", players=3, **options):
        super().__init__("dance", variant, players, **options)

    def give(self, *counts):
        """Moves the highest cards from the table into the players' hands."""
        cards = iter(sorted(self.state.cards, reverse=True))
        hands = tuple(tuple(next(cards) for _ in range(count)) for count in counts)
        left = list(cards)
        self.arrange(hands=hands, grid=tuple(card if card in left else None for card in self.state.grid))

    def reveal(self, *cards):
        """Those who are asked bend these cards; None is a mis-bend."""
        for seat, card in zip(list(self.asked), cards, strict=True):
            self.play(seat, "ready", pose=list(REST if card is None else CARDS[card]))
        self.run_out_the_clock()

    def search(self, *coconuts):
        for seat, card in coconuts:
            self.play(seat, "place", card=card)
        self.all_say("done")

    def all_say(self, kind):
        if self.state.phase == {"done": "search", "next": "score"}[kind]:
            for seat in list(self.asked):
                self.play(seat, kind)

    def round(self, cards, *coconuts):
        self.reveal(*cards)
        self.search(*coconuts)
        self.all_say("next")
