"""Makes a test server roll given symbols, so that a whole match of Coco Crazy is short and always alike."""

from itertools import cycle

from games.rules.chance import Chance
from games.rules.coco.state import DIE


def load(symbols):
    faces, fair_choice = cycle(symbols), Chance.choice

    def choice(chance, options):
        if options is not DIE or type(chance) is not Chance:  # a replay keeps to its stored draws
            return fair_choice(chance, options)
        chance.draws.append(DIE.index(next(faces)))
        return DIE[chance.draws[-1]]

    Chance.choice = choice
