"""Tables played by hand that keep their moves, so that the coach can go over them."""

import random

from games.bots.selfplay import PlayedMove, play_out
from games.rules import GAMES
from games.rules import table as tables
from games.rules.chance import Chance, StoredChance
from stats.coach.moments import moments_of
from tests.games.rules.playing import CocoSitting, DanceSitting


class Recording:
    def play(self, seat, kind, draws=None, **fields):
        if not hasattr(self, "moves"):
            self.first, self.moves = self.table, []
        move, chance = {"type": kind, **fields}, Chance(self.luck) if draws is None else StoredChance(draws)
        step = tables.apply(self.rules, self.table, seat, move, chance, self.now)
        self.table = step.state
        self.moves.append(PlayedMove(self.now, seat, move, chance.draws, step.events))
        return list(step.events)

    def moments(self, seat=0):
        return moments_of(self.rules, self.first, self.moves, seat)


class RecordedCoco(Recording, CocoSitting):
    """Everyone has seen colour 0 at 12 o'clock."""


class RecordedDance(Recording, DanceSitting):
    pass


def bots_moments(game, variant, levels, seed):
    """A match of bots, as seat 0 lived it."""
    rules = GAMES[game]
    match = play_out(rules, variant, levels, random.Random(seed))
    chance = StoredChance(match.setup_chance)
    first = tables.set_up(rules, variant, "normal", ["bot"] * len(levels), None, chance)
    return moments_of(rules, first, match.moves, 0)
