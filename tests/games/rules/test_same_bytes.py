"""The random-play harness, carried through to the HTML that a page is sent."""

import random

import pytest

from games.rules import GAMES
from games.tables import parts_for
from games.tables.scene import Company, prompts_for, scene_for
from tests.games.rules.harness import EVERY_TABLE, all_but_the_last, random_match, some_of, twin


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


@pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)
def test_a_shared_device_gets_no_secret_before_the_tap_and_one_seat_s_after_it(game, variant, players):
    rules, luck, devices, shown = GAMES[game], random.Random(0), all_but_the_last(players), 0
    seats = tuple(seat for seat in range(players) if devices[seat] == 0)
    company = Company("key", ("Player",) * players, ("avatar-0",) * players, 0, False, devices)

    def on_device(table, uncovered):
        return parts_for(scene_for(rules, table, company, 0, seats, uncovered))

    for moment in some_of(random_match(game, variant, players, devices=devices, target=3), 20):
        table = moment.table
        assert on_device(twin(game, table, None, luck), None) == on_device(table, None)
        for seat, prompt in prompts_for(rules, table, seats).items():
            tapped = (seat, prompt.serial)
            assert on_device(twin(game, table, seat, luck), tapped) == on_device(table, tapped)
            shown += on_device(table, tapped) != on_device(table, None)
    assert shown
