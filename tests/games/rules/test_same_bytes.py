"""The random-play harness, carried through to the HTML that a page is sent."""

import random

import pytest

from games.rules import GAMES
from games.tables import parts_for
from games.tables.scene import Company, scene_for
from tests.games.rules.harness import EVERY_TABLE, random_match, some_of, twin


@pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)
def test_what_a_seat_or_a_watcher_may_not_know_changes_no_byte(game, variant, players):
    rules, luck, pages = GAMES[game], random.Random(0), set()
    names = tuple(f"Player {seat}" for seat in range(players))
    company = Company("key", names, ("avatar-0",) * players, host_seat=0, guided=players % 2 == 0)
    for moment in some_of(random_match(game, variant, players), 5):
        for seat in dict.fromkeys((None, moment.seat, luck.randrange(players))):
            real, other = (
                list(parts_for(scene_for(rules, table, company, seat)).items())
                for table in (moment.table, twin(game, moment.table, seat, luck))
            )
            assert real == other
            pages.add(tuple(real))
    assert len(pages) > 3
