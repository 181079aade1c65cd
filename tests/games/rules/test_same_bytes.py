"""The random-play harness, carried through to the HTML that a page is sent."""

import random

import pytest

from games.rules import GAMES
from games.tables import parts_for
from games.tables.scene import Company, scene_for
from tests.games.rules.harness import EVERY_TABLE, random_match, some_of, twin


def drawn(game, table, seat):
    players = len(table.holders)
    names = tuple(f"Player {number}" for number in range(players))
    company = Company("key", names, ("avatar-0",) * players, host_seat=0, guided=players % 2 == 0)
    return list(parts_for(scene_for(GAMES[game], table, company, seat)).items())


@pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)
def test_what_a_seat_or_a_watcher_may_not_know_changes_no_byte(game, variant, players):
    luck = random.Random(0)
    for moment in some_of(random_match(game, variant, players), 5):
        for seat in dict.fromkeys((None, moment.seat, luck.randrange(players))):
            assert drawn(game, twin(game, moment.table, seat, luck), seat) == drawn(game, moment.table, seat)


@pytest.mark.parametrize(("game", "variant", "players"), [("coco", "standard", 3), ("dance", "classic", 3)])
def test_a_seat_s_own_secret_does_change_its_page(game, variant, players):
    """Or the test above would prove nothing."""
    luck = random.Random(0)
    tables = [moment.table for moment in random_match(game, variant, players)]
    assert any(drawn(game, twin(game, table, None, luck), 0) != drawn(game, table, 0) for table in tables)
